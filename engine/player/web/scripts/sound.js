// Plays what the mixer asks for.

const audio = new AudioContext(), voices = [], effects = new Map();
const wakeSound = () => (running && !document.hidden ? audio.resume() : audio.suspend());

page.sound = (voice, path, gain, loop) => {
  voices[voice]?.source?.stop();
  const mine = (voices[voice] = { path });
  if (!path) return;
  const decoded = effects.get(path) ?? audio.decodeAudioData(asset(path).buffer);
  if (!loop) effects.set(path, decoded); // music is too large to keep
  decoded.then((buffer) => {
    if (voices[voice] !== mine) return;
    mine.source = new AudioBufferSourceNode(audio, { buffer, loop });
    mine.source.connect(new GainNode(audio, { gain })).connect(audio.destination);
    mine.source.start();
  }, () => console.warn(`${path} cannot be played`));
};
