// Shows the main job on a copy of fixtures/demo: validate, preview, fix, validate again.

const FIXTURE = new URL("../fixtures/demo/", import.meta.url);
const CLI = new URL("../cli.ts", import.meta.url).href;
const STEPS: [args: string[], expectedStatus: number][] = [
  [["validate"], 1],
  [["fix", "--diff"], 1],
  [["fix"], 0],
  [["validate"], 0],
];

const folder = await Deno.makeTempDir({ prefix: "darn-demo-" });
try {
  for await (const { name } of Deno.readDir(FIXTURE)) await Deno.copyFile(new URL(name, FIXTURE), `${folder}/${name}`);
  for (const [args, expectedStatus] of STEPS) {
    console.log(`\n$ darn ${args.join(" ")}`);
    const { code } = await new Deno.Command(Deno.execPath(), { args: ["run", "-q", "-A", CLI, ...args], cwd: folder })
      .spawn().status;
    if (code !== expectedStatus) throw new Error(`darn ${args.join(" ")} exited with ${code}, not ${expectedStatus}`);
  }
} finally {
  await Deno.remove(folder, { recursive: true });
}
