// Chainlit evaluates this file again at every render, so a component would lose its state each time.
// A custom element keeps its node; public/page/turn.js draws it.
export default <briefroom-turn ref={(node) => node?.show(props, { callAction, sendUserMessage })} />;
