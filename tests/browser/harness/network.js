// The wire between one browser and the server, for a test to cut.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startNetwork(serverPort) {
  const sockets = new Set();
  const network = {
    /** The bytes that the browser has received, headers included. */
    received: 0,
    isDown: false,
    /** The server gets the next request that matches this, but then the wire is cut before its reply. */
    cutAfter: null,
    cut() {
      network.isDown = true;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      network.isDown = false;
    },
    stop() {
      network.cut();
      listener.close();
    },
  };

  const listener = createServer({ noDelay: true }, (browser) => {
    if (network.isDown) return browser.destroy();
    const server = connect({ port: serverPort, host: "127.0.0.1", noDelay: true });
    let isDoomed = false;
    browser.on("data", (bytes) => {
      if (network.cutAfter?.test(bytes)) [isDoomed, network.cutAfter] = [true, null];
      server.write(bytes);
    });
    server.on("data", (bytes) => {
      network.received += bytes.length;
      if (isDoomed) network.cut();
      else browser.write(bytes);
    });
    for (const [socket, other] of [
      [browser, server],
      [server, browser],
    ]) {
      sockets.add(socket);
      socket.on("error", () => other.destroy()).on("close", () => other.end());
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return Object.assign(network, { port: listener.address().port });
}
