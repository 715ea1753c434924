using System.Text.Json;

namespace Sparkloom.Tests;

/// <summary>The binding's particles are those that <c>sparkloom sim</c> prints, in every bit.</summary>
internal static class SimTests
{
    // A power of two, so that adding up frames gives exactly the times that the program works out.
    private const int FramesASecond = 64;
    private const int Frames = 24;

    public static void FlatPresetsOfVersion1() => CompareAll(1, false, "fire", "smoke", "bubbles");

    public static void FlatPresetsOfVersion2() => CompareAll(2, false, "explosion", "firework", "ball-pit", "summon");

    public static void DeepPresets() => CompareAll(2, true, "campfire", "debris", "tornado");

    public static void AMovingInstanceWithAnInput() => Compare(
        "rocket",
        instance =>
        {
            instance.SetVelocity(new Vec3(300, -40));
            instance.SetNumber("throttle", 1.25);
        },
        "--velocity=300,-40",
        "--set=throttle=1.25");

    private static void CompareAll(int version, bool is3D, params string[] presets)
    {
        foreach (string preset in presets)
        {
            using var file = JsonDocument.Parse(File.ReadAllText(Preset(preset)));
            Check(file.RootElement.GetProperty("version").GetInt32() == version, $"{preset} has another version");
            Check(Compare(preset, _ => { }) == is3D, $"{preset} is in another space");
        }
    }

    /// <summary>Gives whether the preset is 3D.</summary>
    private static bool Compare(string preset, Action<EffectInstance> steer, params string[] options)
    {
        string[] when = [$"--time={(double)Frames / FramesASecond}", $"--fps={FramesASecond}", "--seed=7"];
        using var printed = JsonDocument.Parse(Run(Program.Sparkloom, ["sim", Preset(preset), .. when, .. options]));
        JsonElement[] expected = [.. printed.RootElement.GetProperty("particles").EnumerateArray()];

        using var world = new World();
        ParticleEffect effect = world.Load(Preset(preset));
        EffectInstance instance = effect.Spawn(new SpawnOptions { Seed = 7 });
        steer(instance);
        for (int frame = 0; frame < Frames; frame++)
        {
            world.Update(1.0 / FramesASecond);
        }

        ReadOnlySpan<Particle> found = instance.GetParticles();
        Check(found.Length > 0 && found.Length == expected.Length, $"{preset}: {found.Length}, not {expected.Length}");
        for (int i = 0; i < found.Length; i++)
        {
            Check(AreSame(found[i], expected[i], effect), $"{preset}: particle {i} is not {expected[i]}");
        }

        return effect.Is3D;
    }

    private static bool AreSame(Particle ours, JsonElement printed, ParticleEffect effect)
    {
        float[] Axes(Vec3 vector) => effect.Is3D ? [vector.X, vector.Y, vector.Z] : [vector.X, vector.Y];
        bool Has(string key, params float[] numbers)
        {
            JsonElement value = printed.GetProperty(key);
            JsonElement[] all = value.ValueKind == JsonValueKind.Array ? [.. value.EnumerateArray()] : [value];
            return all.Select(number => BitConverter.SingleToInt32Bits(number.GetSingle()))
                .SequenceEqual(numbers.Select(BitConverter.SingleToInt32Bits));
        }

        return ours.Id.Emitter == effect.FindEmitter(printed.GetProperty("emitter").ToString())
            && ours.Id.Number == printed.GetProperty("id").GetInt64()
            && Has("age", ours.Age)
            && Has("life", ours.Life)
            && Has("position", Axes(ours.Position))
            && Has("velocity", Axes(ours.Velocity))
            && Has("size", ours.Width, ours.Height)
            && Has("rotation", ours.Rotation)
            && Has("color", ours.Color.R, ours.Color.G, ours.Color.B, ours.Color.A);
    }
}
