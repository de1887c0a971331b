/** Names in groups that only ever join. A name that was never joined is a group by itself. */
export class Groups {
  readonly #groups = new Map<string, string[]>();

  join(a: string, b: string): void {
    const [small, large] = [this.#groups.get(a) ?? [a], this.#groups.get(b) ?? [b]].sort((x, y) => x.length - y.length);
    if (small![0] === large![0]) return;
    this.#groups.set(large![0]!, large!);
    for (const name of small!) {
      large!.push(name);
      this.#groups.set(name, large!);
    }
  }

  /** The one name that stands for the whole group of `name`. */
  leaderOf(name: string): string {
    return this.#groups.get(name)?.[0] ?? name;
  }
}
