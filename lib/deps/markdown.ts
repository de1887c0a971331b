export { default as markdownIt } from "npm:markdown-it@15.0.3";
