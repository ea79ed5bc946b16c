/**
 * A warehouse in layers. Each table above the first layer joins two tables of the layer below and
 * one of ten dimensions, and has 12 columns with 24 edges. Table `t2_7` is the eighth of layer 2.
 */
export function warehouse(layers, width) {
  const columns = Array.from({ length: 12 }, (_, i) => i);
  const statements = [];
  for (let layer = 0; layer < layers; layer++) {
    for (let i = 0; i < width; i++) {
      const name = `t${layer}_${i}`;
      if (layer === 0) {
        statements.push(
          `CREATE TABLE ${name} (${columns.map((c) => `c${c} integer`).join(", ")});`,
        );
        continue;
      }
      const items = columns.map((c) =>
        c < 9 ? `a.c${c} + ${c % 3 ? "b" : "d"}.c${c + 1} AS c${c}` : `a.c${c}`,
      );
      statements.push(
        `CREATE TABLE ${name} AS\nSELECT ${items.join(",\n       ")}\nFROM t${layer - 1}_${i} a\n` +
          `JOIN t${layer - 1}_${(i * 7 + 1) % width} b ON b.c0 = a.c0\nJOIN t0_${i % 10} d ON d.c0 = a.c0;`,
      );
    }
  }
  return statements.join("\n");
}
