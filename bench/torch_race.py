"""Races a neural model against the same network in PyTorch on the CPU: torch_race.py TARGUM MODEL MULTI30K.

PyTorch gets its fastest forms: the fused LSTM over padded batches, fused Adam, and the output layer on real tokens only.
It reads whole words in a vocabulary of the model's size, so both sides are compared by the token. Its decoder has random
weights, and runs for as many steps as the reference has words, since a step's cost does not depend on the weights.
"""
import collections, gzip, os, random, re, subprocess, sys, tempfile, time

import torch
from torch import nn

targum, model_path, data = sys.argv[1:]


def run(*args):
    done = subprocess.run([targum, *args], capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


facts = run("inspect", model_path)
width = int(re.search(r"width (\d+)", facts)[1])
sizes = [int(n) for n in re.search(r"(\d+) source, (\d+) target", facts).groups()]


def read(part):
    sides = []
    for language, size in zip(("de", "en"), sizes):
        lines = [line.split() for line in gzip.open(f"{data}/{part}.{language}.gz", "rt")]
        ranks = {word: rank for rank, (word, _) in enumerate(collections.Counter(w for line in lines for w in line).most_common())}
        sides.append([torch.tensor([3 + ranks[w] % (size - 3) for w in line]) for line in lines])
    return list(zip(*sides))


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.source, self.target = (nn.Embedding(size, width) for size in sizes)
        self.encoder, self.decoder = nn.LSTM(width, width // 2, bidirectional=True), nn.LSTM(width, width)
        self.key, self.combine, self.output = nn.Linear(width, width), nn.Linear(2 * width, width), nn.Linear(width, sizes[1])
        self.output.weight, self.dropout = self.target.weight, nn.Dropout(0.3)
        for table in (self.source, self.target):
            nn.init.uniform_(table.weight, -0.17, 0.17)

    def encode(self, source):
        embedded = self.dropout(self.source(source))
        states, (last, _) = self.encoder(embedded)
        states, summary = self.dropout(states), torch.cat(tuple(last), -1)[None]
        return self.key(states).permute(1, 2, 0), (states + embedded).transpose(0, 1), (summary, torch.zeros_like(summary))

    def decode(self, pieces, keys, values, state):
        h, state = self.decoder(self.dropout(self.target(pieces)), state)
        h = h.transpose(0, 1)
        return self.dropout(self.combine(torch.cat([h, (h @ keys).softmax(-1) @ values], -1)).tanh()), state


def training_rate(network, steps=200, warm=10):
    pairs, batches = read("train"), []
    random.Random(0).shuffle(pairs)
    for at in range(0, len(pairs), 1024):
        bucket = sorted(pairs[at : at + 1024], key=lambda pair: len(pair[1]))
        batches += [bucket[i : i + 64] for i in range(0, len(bucket), 64)]
    random.Random(0).shuffle(batches)
    adam, pad = torch.optim.AdamW(network.parameters(), 0.001, fused=True), nn.utils.rnn.pad_sequence
    for step, batch in enumerate(batches[: warm + steps]):
        if step in (0, warm):
            start, tokens = time.time(), 0
        target = pad([torch.cat([torch.tensor([1]), t, torch.tensor([2])]) for _, t in batch])
        out, _ = network.decode(target[:-1], *network.encode(pad([s for s, _ in batch])))
        real = target[1:].T != 0
        nn.functional.cross_entropy(network.output(out[real]), target[1:].T[real], label_smoothing=0.1).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        adam.step()
        adam.zero_grad()
        tokens += int(real.sum())
    return tokens / (time.time() - start)


@torch.inference_mode()
def decoding_rate(network, beam=5):
    pairs, start = read("test")[:300], time.time()
    for source, reference in pairs:
        keys, values, state = network.encode(source[:, None])
        pieces, scores = torch.tensor([1]), torch.zeros(1)
        for _ in range(len(reference) + 1):
            out, state = network.decode(pieces[None], keys, values, state)
            scores, best = (scores[:, None] + network.output(out[:, 0]).log_softmax(-1)).flatten().topk(beam)
            pieces, state = best % sizes[1], tuple(s[:, best // sizes[1]] for s in state)
    return sum(len(reference) for _, reference in pairs) / (time.time() - start)


def report(what, ours, theirs):
    print(f"{what}: Targum {ours:.0f}, PyTorch {torch.__version__} {theirs:.0f}, ratio {ours / theirs:.2f}", flush=True)


network = Network()
torch.set_num_threads(os.cpu_count())
with tempfile.TemporaryDirectory() as folder:
    log = run("train", "--source", "de", "--target", "en", "--corpus", f"{data}/train", "--dev", f"{data}/dev", "--tokenized", "--kind", "neural", "--epochs", "1", "--out", f"{folder}/model")
report("training, target tokens/s", int(re.search(r"epochs of (\d+)", log)[1]) / float(re.search(r"([\d.]+) s  loss", log)[1]), training_rate(network))

torch.set_num_threads(1)
start = time.time()
words = len(run("translate", "--model", model_path, "--threads", "1", f"{data}/test.de.gz").split())
report("beam 5 on one thread, target words/s", words / (time.time() - start), decoding_rate(network.eval()))
