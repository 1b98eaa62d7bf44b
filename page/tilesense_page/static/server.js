// Asks the server, and keeps asking while it is away or busy.
const RETRY_MS = 500;
const TOKEN_MISSING = 403;
const BUSY = 429;

// `onTrouble` gets the name of the phrase that says why there is no reply yet.
export async function ask(route, request, { signal, onTrouble } = {}) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  while (!signal?.aborted) {
    try {
      const response = await fetch(`api/page/${route}`, { method: "POST", body, signal });
      if (response.status >= 500) return { error: { message: `${response.status} ${response.statusText}` } };
      const reply = await response.json();
      if (response.status === TOKEN_MISSING) onTrouble?.("oldToken");
      else if (response.status !== BUSY) return reply;
    } catch {
      if (!signal?.aborted) onTrouble?.("offline");
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  return null;
}

// A host that has to load first shows that here. The server is ready at once.
export function connect() {}
