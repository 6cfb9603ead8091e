// The results as a picture. Over plain HTTP, Chrome blocks the download of a page, but not of this.

const [PAPER, STRIPE, INK, GOLD] = ["#fffaf0", "#efe4c8", "#2b2118", "#ffc145"];
const [TEXT, ROW, MARGIN, GAP, NARROWEST] = [30, 50, 40, 30, 800];
const NAME_COLUMN = 1;

// It gives the address of a PNG file. Each sheet is a title, lines, a table and more lines.
export function pictureOf(sheets) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const tables = sheets.map((sheet) => sum(columnWidths(pen, sheet)));
  canvas.width = Math.max(NARROWEST, ...tables) + 2 * MARGIN;
  // The first drawing only finds the height, and setting that clears it.
  canvas.height = drawAll(pen, sheets) + MARGIN;
  drawAll(pen, sheets);
  return new Promise((resolve) => canvas.toBlob((file) => resolve(URL.createObjectURL(file))));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const font = (weight, size = TEXT) => `${weight} ${size}px system-ui, sans-serif`;

function columnWidths(pen, { columns, rows }) {
  pen.font = font("bold");
  const widest = (place) => Math.max(...[columns, ...rows].map((row) => pen.measureText(row[place]).width));
  return columns.map((_, place) => widest(place) + GAP);
}

function drawAll(pen, sheets) {
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.textBaseline = "middle";
  let top = drawLines(pen, [document.title], font("bold"), MARGIN);
  for (const sheet of sheets) {
    top = drawLines(pen, [sheet.title], font("bold", 1.3 * TEXT), top + GAP);
    top = drawLines(pen, sheet.notes, font("normal"), top);
    top = drawTable(pen, sheet, top + GAP);
    top = drawLines(pen, sheet.awards, font("normal"), top + GAP);
  }
  return top;
}

function drawLines(pen, lines, style, top) {
  const room = pen.canvas.width - 2 * MARGIN;
  Object.assign(pen, { font: style, fillStyle: INK, textAlign: "center" });
  const rows = lines.flatMap((line) => wrapped(pen, line, room));
  rows.forEach((row, place) => pen.fillText(row, MARGIN + room / 2, top + (place + 0.5) * ROW, room));
  return top + rows.length * ROW;
}

function wrapped(pen, line, room) {
  const [first, ...words] = line.split(" ");
  const rows = [first];
  for (const word of words) {
    const longer = `${rows[rows.length - 1]} ${word}`;
    if (pen.measureText(longer).width > room) rows.push(word);
    else rows[rows.length - 1] = longer;
  }
  return rows;
}

function drawTable(pen, sheet, top) {
  const [room, widths] = [pen.canvas.width - 2 * MARGIN, columnWidths(pen, sheet)];
  widths[NAME_COLUMN] += room - sum(widths);
  [sheet.columns, ...sheet.rows].forEach((cells, row) => {
    pen.fillStyle = row && row <= sheet.winners ? GOLD : row % 2 ? STRIPE : PAPER;
    pen.fillRect(MARGIN, top + row * ROW, room, ROW);
    cells.forEach((cell, place) => {
      const isName = place === NAME_COLUMN;
      const edge = isName ? sum(widths.slice(0, place)) + GAP / 2 : sum(widths.slice(0, place + 1)) - GAP / 2;
      pen.font = font(isName || !row ? "bold" : "normal");
      Object.assign(pen, { fillStyle: INK, textAlign: isName ? "left" : "right" });
      pen.fillText(cell, MARGIN + edge, top + (row + 0.5) * ROW);
    });
  });
  return top + (sheet.rows.length + 1) * ROW;
}
