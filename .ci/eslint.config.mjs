import js from "@eslint/js";

// tsc knows the browser's names and those that the scripts share, so it is what finds an unknown one.
const rules = { "no-undef": "off" };

// These scripts share one scope, so what one declares may be used in another.
const sharedScope = {
  files: ["src/render/html/*.js"],
  languageOptions: { sourceType: "script" },
  rules: { "no-unused-vars": ["error", { vars: "local" }] },
};

export default [js.configs.recommended, { rules }, sharedScope];
