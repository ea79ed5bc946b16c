import { execSync } from "node:child_process";
import fs from "node:fs";

/**
 * Runs `npm ci`, unless the locked packages are there. `checks` adds the linters and the tests,
 * which later builds keep.
 */
export function install({ checks }) {
  const stamp = "node_modules/.installed-lock";
  const lock = fs.readFileSync("package-lock.json", "utf8");
  const current = fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === lock;
  const hasChecks = fs.existsSync("node_modules/eslint");
  if (!current || (checks && !hasChecks)) {
    const packages = checks || hasChecks ? "--include=dev" : "--omit=dev";
    // With npm's default retries, a machine without a network would wait minutes in every build.
    execSync(`npm ci ${packages} --prefer-offline --fetch-retries=0 --loglevel=error`, {
      stdio: "inherit",
    });
    fs.writeFileSync(stamp, lock);
  }
}
