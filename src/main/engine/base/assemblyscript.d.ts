declare module '*?assemblyscript' {
  const base64: string;
  export default base64;
}

declare module '*?assemblyscript-guest' {
  const base64: string;
  export default base64;
}
