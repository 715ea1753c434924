// Randomness as a hash: the twin of `random.rs`, bit for bit.

const GOLDEN = 0x9e3779b9u;

fn scramble(word: u32) -> u32 {
    let x = word * MIX_1;
    return (x ^ (x >> 15u)) * MIX_2;
}

fn mix_word(word: u32) -> u32 {
    let x = scramble(word ^ (word >> 16u));
    return x ^ (x >> 15u);
}

fn derive(key: u32, part: u32) -> u32 {
    return mix_word(key + (part + 1u) * GOLDEN);
}

fn channel_salt(channel: u32, part: u32) -> u32 {
    return derive(mix_word(channel), part);
}

fn uniform_of(key: u32, salt: u32) -> f32 {
    return f32(scramble(key ^ salt) >> 8u) * (1.0 / 16777216.0);
}
