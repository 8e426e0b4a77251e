// The squarified treemap of Bruls, Huizing and van Wijk.

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** A box for each weight, given the largest first. Together they fill the frame. */
export function treemap(weights, width, height) {
  const scale = (width * height) / sum(weights);
  const areas = weights.map((each) => each * scale);
  const boxes = [];
  let [x, y] = [0, 0];
  while (areas.length) {
    const isColumn = width - x >= height - y;
    const side = isColumn ? height - y : width - x;
    const strip = areas.splice(0, stripLength(areas, side));
    const depth = sum(strip) / side;
    let along = 0;
    for (const area of strip) {
      const length = area / depth;
      boxes.push(isColumn ? { x, y: y + along, width: depth, height: length } : { x: x + along, y, width: length, height: depth });
      along += length;
    }
    if (isColumn) x += depth;
    else y += depth;
  }
  return boxes;
}

/** A strip takes boxes for as long as that makes the thinnest of them squarer. */
function stripLength(areas, side) {
  const worst = (count) => {
    const square = (sum(areas.slice(0, count)) / side) ** 2;
    return Math.max(areas[0] / square, square / areas[count - 1]);
  };
  let count = 1;
  while (count < areas.length && worst(count + 1) <= worst(count)) count += 1;
  return count;
}
