// The real program, on a port and a data folder of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const PROGRAM =
  process.env.RECREO_PROGRAM ?? fileURLToPath(new URL("../../../target/debug/recreo", import.meta.url));
export const PASSWORD = "correct-horse";

export async function startServer() {
  const data = await mkdtemp(join(tmpdir(), "recreo-browser-"));
  const program = spawn(PROGRAM, ["serve", "--listen", "127.0.0.1:0", "--data", data], {
    env: { RECREO_ADMIN_PASSWORD: PASSWORD, RECREO_RATE_LIMIT: "0" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const port = await new Promise((resolve, reject) => {
    program.on("error", reject).on("exit", () => reject(new Error("the server stopped")));
    createInterface(program.stdout).on("line", (line) => {
      const listening = line.match(/listening on .*:(\d+)/);
      if (listening) resolve(Number(listening[1]));
    });
  });

  async function request(line, body, token) {
    const [method, path] = line.split(" ");
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const text = await reply.text();
    assert(reply.ok, `${line}: ${text}`);
    return text && JSON.parse(text);
  }

  /** A function that calls the API as this user. */
  async function as(username) {
    const { access_token } = await request("POST /v1/auth/login", { username, password: PASSWORD });
    return (line, body) => request(line, body, access_token);
  }

  const admin = await as("admin");
  return {
    port,
    as,
    admin,
    addPlayer: (username) => admin("POST /v1/admin/users", { username, password: PASSWORD }),
    async stop() {
      program.kill();
      await once(program, "exit");
      await rm(data, { recursive: true });
    },
  };
}
