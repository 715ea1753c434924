import { Painter } from "sparkloom/webgl";

export function makeHost() {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
  const painter = new Painter(gl);

  function makeTexture(...details) {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, ...details);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    return texture;
  }

  function show({ world, effect, seed, side, background, depths, camera, center, size }) {
    Object.assign(canvas, { width: side, height: side });
    world.spawn(effect, { seed });
    const [x, y] = size?.map((length) => side / length) ?? [];
    const transform = size && [x, 0, 0, -y, side / 2 - center[0] * x, side / 2 + center[1] * y];
    return {
      render() {
        const [texture, framebuffer] = [
          makeTexture(gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, background),
          gl.createFramebuffer(),
        ];
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
        gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        gl.blitFramebuffer(0, 0, side, side, 0, side, side, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        gl.deleteFramebuffer(framebuffer);
        gl.deleteTexture(texture);
        const depthTexture = depths && makeTexture(gl.R32F, side, side, 0, gl.RED, gl.FLOAT, depths);
        painter.draw(world, { camera, transform, depthTexture });
        gl.deleteTexture(depthTexture ?? null);
      },
      destroy() {},
    };
  }

  return { canvas, gl, isYDown: false, show };
}
