// Mends what Chainlit's own page gets wrong.

/**
 * On a chat's address Chainlit connects twice, first without the chat, and keeps whichever connection it made last.
 * Each starts with this request, so a slow first answer would leave the page without its chat.
 */
export function connectInOrder() {
  const send = window.fetch;
  let earlier = Promise.resolve();
  window.fetch = (address, ...rest) => {
    if (!String(address).endsWith("/set-session-cookie")) return send(address, ...rest);
    const next = () => send(address, ...rest);
    earlier = earlier.then(next, next);
    return earlier;
  };
}
