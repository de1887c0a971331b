/** Every Markdown file below a folder, outside dot-folders. */
export function markdownFiles(folder: string, found: string[] = []): string[] {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (isDirectory && !name.startsWith(".")) markdownFiles(`${folder}/${name}`, found);
    else if (name.endsWith(".md")) found.push(`${folder}/${name}`);
  }
  return found;
}
