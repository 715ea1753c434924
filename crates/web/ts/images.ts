// Decoding images with the browser's own decoders, where there are any.

import { Files } from "./wasm/core.js";

/** sRGB pixels with straight alpha, four bytes each, in rows from the top left. An `ImageData` is one. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** @internal A 2D canvas would multiply by alpha, and so lose the colour of faint pixels. WebGL gives them as they are. */
export class PixelReader {
  #gl: WebGLRenderingContext | null = null;

  async decode(bytes: Uint8Array): Promise<Pixels> {
    if (typeof createImageBitmap === "undefined") return (await import("./decoders.js")).decodePng(bytes);
    const bitmap = await createImageBitmap(new Blob([bytes.slice()]), { premultiplyAlpha: "none" }).catch(() => {
      throw new Error("this browser cannot decode the image; it reads PNG, JPEG, WebP, GIF and BMP");
    });
    try {
      return this.#read(bitmap);
    } finally {
      bitmap.close();
    }
  }

  /** A page has few contexts, and making one too many would take the game's. */
  destroy(): void {
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #read(bitmap: ImageBitmap): Pixels {
    const gl = (this.#gl ??= (globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1)).getContext(
      "webgl",
    ));
    if (!gl) throw new Error("this browser has no WebGL to read the image with");
    const { width, height } = bitmap;
    const side = Files.longest_image_side();
    if (Math.max(width, height) > side)
      throw new Error(`the image is ${width} × ${height}; the limit is ${side} × ${side}`);
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    try {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
      if (gl.getError() !== gl.NO_ERROR)
        throw new Error(`the image is ${width} × ${height}, which is too large for this device`);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      const data = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
      return { width, height, data };
    } finally {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    }
  }
}
