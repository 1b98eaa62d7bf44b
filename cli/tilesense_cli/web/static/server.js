// Every reply is an object. A failure has the server's own error shape.

const failure = (message) => ({ error: { message, problems: [{ message, about: [] }] } });

export async function ask(route, request) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  try {
    for (let tries = 1; ; tries++) {
      const response = await fetch(`api/page/${route}`, { method: "POST", body });
      if (response.status !== 429 || tries === 30) return await response.json();
      await new Promise((resume) => setTimeout(resume, 400));
    }
  } catch {
    return failure("The server does not answer. Start 'tilesense serve' again; your game is kept in this browser.");
  }
}

// Asks that share a channel overtake each other: all but the newest give null.
export function channel(route) {
  let newest = 0;
  const send = async (request) => {
    const mine = ++newest;
    const reply = await ask(route, request);
    return mine === newest ? reply : null;
  };
  send.cancel = () => { newest++; };
  return send;
}
