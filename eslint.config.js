import js from "@eslint/js";

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { languageOptions: { globals: { WebAssembly: "readonly" } } },
];
