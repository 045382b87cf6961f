// Stands in for base/server.js in the viewer, which has no server.

export const ask = () => Promise.reject(new Error("The viewer has no server."));
