#include "sightline/movement.h"
#include "tests/support/levels.h"
#include "tools/openarena.h"
#include "tools/stage.h"

namespace sightline {
namespace {

Command random_command(Random& random) {
  Command command{.jump = random.chance(0.25F), .crouch = random.chance(0.15F)};
  if (random.chance(0.9F)) command.set_move(Aim{random.between(-kPi, kPi), 0}.direction());
  return command;
}

// Holds a command for a while and then changes it, which gets further than changing it on every tick.
void search_for_a_way_out(Movement& movement, const Character& start, Random& random) {
  const int horizon = 1 + static_cast<int>(random.below(24));
  const Reach reach = movement.eye_reach(start, horizon);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Character body = start;
    Command command = random_command(random);
    if (attempt < 8) command.set_move(Aim{static_cast<float>(attempt) * kPi / 4, 0}.direction());
    for (int tick = 0; tick < horizon; ++tick) {
      if (attempt >= 8 && random.chance(0.15F)) command = random_command(random);
      if (random.chance(0.15F)) command.jump = !command.jump;
      movement.step(body, command);
      ASSERT_TRUE(reach.contains(body.eye()))
          << "from " << start.feet << " at " << start.velocity << ", the eye got to " << body.eye() << " on tick "
          << tick + 1 << " of " << horizon << ", outside " << reach.box();
    }
  }
}

void play_randomly(const std::shared_ptr<const World>& world, const MovementSettings& settings,
                   const std::vector<Spawn>& starts, int ticks, Random& random) {
  Movement movement = must(Movement::create(world, settings));
  std::optional<Character> body;
  Command command;
  for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
    if (tick % 600 == 0 || !body || body->feet.y < world->bounds().min.y) {
      body = movement.place(starts[random.below(starts.size())].feet);
      continue;
    }
    if (random.chance(0.06F)) command = random_command(random);
    const Character before = *body;
    movement.step(*body, command);
    ASSERT_TRUE(world->fits(movement.body(*body))) << "inside a solid at " << body->feet;
    ASSERT_FALSE(world->raycast(before.eye(), body->eye(), Blocks::kMovement)) << "through a solid at " << body->feet;
    if (tick % 8 == 0) search_for_a_way_out(movement, *body, random);
  }
}

}  // namespace

TEST(RandomPlay, NeverEntersASolidOrLeavesTheEyesReachInPlaygrounds) {
  for (std::uint64_t seed = 0; seed < 18; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Vec3 center = seed % 2 == 0 ? Vec3{} : Vec3{-5000, 300, 5000};
    MovementSettings settings = must(MovementSettings::preset(std::array{"tactical", "arena", "roblox"}[seed % 3]));
    settings.tick_rate = std::array{60, 30, 128}[seed / 6];
    std::vector<Spawn> starts(20);
    for (Spawn& start : starts) start.feet = center + point_in({{-9, 0, -9}, {9, 6, 9}}, random);
    play_randomly(baked(random_playground(seed, center), false), settings, starts, 12000, random);
  }
}

TEST(RandomPlay, NeverEntersASolidOrLeavesTheEyesReachInRealLevels) {
  const auto levels = tools::openarena_levels();
  if (levels.empty()) GTEST_SKIP() << "skipped: the OpenArena levels are not installed";
  for (const auto& [name, path] : levels) {
    SCOPED_TRACE(name);
    Random random(1);
    const auto world = baked(must(tools::load_level(path)).level, false);
    play_randomly(world, must(MovementSettings::preset("arena")), world->level().spawns, 3000, random);
  }
}

}  // namespace sightline
