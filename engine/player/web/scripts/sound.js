// Plays what the mixer asks for. sound_calls.py describes the calls.

const audio = new AudioContext(), voices = new Map(), decodedSounds = new Map();
const wakeSound = () => (running && !document.hidden ? audio.resume() : audio.suspend());
const KEPT_SAMPLES = 32e6, GLIDE = 0.005;

// A sound with loop points is decoded at its own rate, so that they stay on their samples.
function decodeSound(content, rate) {
  const context = rate >= 8000 && rate <= 96000 ? new OfflineAudioContext(1, 1, rate) : audio;
  return context.decodeAudioData(content.buffer);
}

function keptSound({ path, rate }) {
  const key = `${rate} ${path}`, kept = decodedSounds.get(key) ?? { samples: 0, decoding: decodeSound(asset(path), rate) };
  decodedSounds.delete(key);
  let total = [...decodedSounds.values()].reduce((sum, each) => sum + each.samples, 0);
  for (const [oldest, { samples }] of decodedSounds) {
    if (total <= KEPT_SAMPLES) break;
    decodedSounds.delete(oldest);
    total -= samples;
  }
  decodedSounds.set(key, kept);
  return kept.decoding.then((buffer) => ((kept.samples = buffer.length * buffer.numberOfChannels), buffer));
}

const sideGains = ({ gain, pan }) => [gain * Math.min(1, 1 - pan), gain * Math.min(1, 1 + pan)];

function startSound(context, buffer, call) {
  const { loop, rate } = call, whole = buffer.duration;
  const loopEnd = call.end ? Math.min(call.end / rate, whole) : whole;
  const loopStart = call.start / rate < loopEnd ? call.start / rate : 0;
  const source = new AudioBufferSourceNode(context, { buffer, loop, loopStart, loopEnd, playbackRate: call.speed });
  const stereo = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
  const splitter = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
  const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
  const sides = sideGains(call).map((gain) => new GainNode(context, { gain }));
  source.connect(stereo).connect(splitter);
  sides.forEach((side, at) => splitter.connect(side, at).connect(merger, 0, at));
  merger.connect(context.destination);
  source.onended = () => merger.disconnect();
  const isPast = loop && call.position >= loopEnd;
  source.start(0, isPast ? loopStart + ((call.position - loopStart) % (loopEnd - loopStart)) : call.position);
  return { source, sides };
}

function followSound(call) {
  const playing = voices.get(call.voice);
  if (playing && "gain" in call && !call.path) {
    Object.assign(playing.call, call);
    sideGains(call).forEach((gain, at) => playing.sides?.[at].gain.setTargetAtTime(gain, audio.currentTime, GLIDE));
    return;
  }
  playing?.source?.stop();
  voices.delete(call.voice);
  if (!call.path) return;
  const mine = { call };
  voices.set(call.voice, mine);
  keptSound(call).then(
    (buffer) => voices.get(call.voice) === mine && Object.assign(mine, startSound(audio, buffer, call)),
    () => console.warn(`${call.path} cannot be played`));
}

page.sound = (json) => followSound(JSON.parse(json));
