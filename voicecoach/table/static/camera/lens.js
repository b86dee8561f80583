// This device's camera. Its frames go to the table and nowhere else.

const WANTED = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } };
const INSECURE = "This page may not use a camera. Start the table with --lan, and scan again.";
/** @type {Record<string, string>} */
const PROBLEMS = {
  NotAllowedError: "Allow the camera for this page in the browser's settings, and try again.",
  NotFoundError: "This device has no camera. A phone can join as Card camera.",
  NotReadableError: "Another app is using the camera. Close it, and try again.",
};

/**
 * Shows the camera in `video`, and keeps it on until `signal` is aborted.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal
 */
export async function openLens(video, signal) {
  if (!navigator.mediaDevices) throw new Error(INSECURE);
  const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED }).catch((error) => {
    throw new Error(PROBLEMS[error.name] ?? `The camera failed: ${error.message}`);
  });
  const [track] = stream.getVideoTracks();
  if (signal.aborted) track.stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => {
    track.stop();
    video.srcObject = null;
  });
  video.srcObject = stream;
  await video.play();
  return {
    // A laptop's camera does not say which way it looks.
    facesUser: track.getSettings().facingMode !== "environment",

    /**
     * @param {number} size The most pixels either way.
     * @returns {Promise<Blob>}
     */
    frame(size) {
      if (track.readyState === "ended") throw new Error("The camera has stopped. Try again.");
      const scale = Math.min(1, size / Math.max(video.videoWidth, video.videoHeight));
      const canvas = document.createElement("canvas");
      [canvas.width, canvas.height] = [video.videoWidth * scale, video.videoHeight * scale];
      canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
      return new Promise((resolve, reject) => {
        const failed = () => reject(new Error("The camera gave no picture. Try again."));
        canvas.toBlob((jpeg) => (jpeg ? resolve(jpeg) : failed()), "image/jpeg", 0.9);
      });
    },
  };
}
