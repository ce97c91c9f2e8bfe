import js from "@eslint/js";

// The page's scripts share one scope. tsc sees them together, so it is what finds an unknown name.
const rules = { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] };

export default [js.configs.recommended, { languageOptions: { sourceType: "script" }, rules }];
