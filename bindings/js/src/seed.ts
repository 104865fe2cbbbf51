/**
 * The seed among checked options, or a random one: WebAssembly has no source of its own.
 * @internal
 */
export function seeded(options: object): { seed: bigint } {
  const { seed = BigInt(Math.floor(Math.random() * 2 ** 53)) } = options as { seed?: bigint };
  return { seed };
}
