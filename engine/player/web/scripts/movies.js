// Decodes the picture of a movie, and keeps it in step with the game. Its sound goes through sound.js.

const MOST_DRIFT = 0.4; // seconds
let movie = null;

function closeMovie() {
  URL.revokeObjectURL(movie.video.src);
  movie.video.removeAttribute("src");
  movie.video.load();
  movie = null;
}

function paintMovie(path, seconds, place) {
  if (movie && movie.path !== path) closeMovie();
  if (!movie) {
    const type = path.toLowerCase().endsWith(".mp4") ? "video/mp4" : "video/webm";
    const src = URL.createObjectURL(new Blob([asset(path)], { type }));
    const onerror = () => console.warn(`${path} cannot be played`);
    movie = { path, video: Object.assign(document.createElement("video"), { muted: true, playsInline: true, onerror, src }) };
  }
  const { video } = movie;
  movie.isShown = true;
  if (video.readyState && !video.seeking && Math.abs(video.currentTime - seconds) > MOST_DRIFT) video.currentTime = seconds;
  if (video.paused && !video.ended && !video.error) video.play().catch(() => {});
  if (video.readyState < video.HAVE_CURRENT_DATA) return;
  pen.imageSmoothingEnabled = true;
  pen.drawImage(video, ...place);
  pen.imageSmoothingEnabled = false;
}
