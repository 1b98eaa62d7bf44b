// A shared link holds its text after the '#', under a name that says what it is.
export function linkIn(hash) {
  const [[name, text] = []] = new URLSearchParams(hash.slice(1));
  return /^(position|puzzle)/.test(name) ? { name, text } : null;
}
