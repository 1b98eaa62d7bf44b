// The browser decodes a photo and sets it upright, since Python has no decoder here.
const LONGEST_SIDE = 2000;

// The `body` for Python and a small `jpeg` to show, or nothing if this is no picture that the browser knows.
export async function decodePhoto(file, asked) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  const size = [picture.width, picture.height];
  const scale = Math.min(1, LONGEST_SIDE / Math.max(...size));
  const shown = size.map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width: shown[0], height: shown[1] });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(picture, 0, 0, ...shown);
  picture.close();
  const body = new Blob([JSON.stringify({ ...asked, size, shown }), "\n", pen.getImageData(0, 0, ...shown).data]);
  return { body, jpeg: canvas.toDataURL("image/jpeg", 0.8).split(",")[1] };
}
