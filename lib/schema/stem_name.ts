export const STEM_NAME = ".stem";
