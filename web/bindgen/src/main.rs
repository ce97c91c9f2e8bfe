//! `kifu-bindgen MODULE FOLDER` writes the module and its JavaScript bindings into the folder.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("name the module and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("kifu").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).generate(folder)?;
    Ok(())
}
