/** The text of a saved or built-in profile. Throws `UsageError` if there is none of that name. */
export function readProfile(name: string): string {
  throw new Error(name);
}
