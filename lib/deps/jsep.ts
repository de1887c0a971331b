export { default as jsep } from "npm:jsep@1.6.0";
