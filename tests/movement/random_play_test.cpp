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
  for (int attempt = 0; attempt < 16; ++attempt) {
    Character body = start;
    Command command = random_command(random);
    if (attempt < 8) command.set_move(Aim{static_cast<float>(attempt) * kPi / 4, 0}.direction());
    const auto turn = static_cast<int>(random.below(horizon));
    const Vec3 aside = offset_within(0.7F, random);
    for (int tick = 0; tick < horizon; ++tick) {
      if (attempt >= 8 && random.chance(0.15F)) command = random_command(random);
      // Running into something and turning back is quicker than braking.
      if (attempt >= 12) command.set_move(normalized(flat(start.velocity)) * (tick < turn ? 1.0F : -1.0F) + aside);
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

// Slabs with holes between them, some a step up or down, under roofs that a body only just fits beneath.
Level broken_floor(const MovementSettings& settings, Random& random) {
  Level level = floor_with();
  for (int slab = 0; slab < 100; ++slab) {
    const int row = slab / 10;
    const Vec3 corner{static_cast<float>(slab % 10 * 2 - 10), 2, static_cast<float>(row * 2 - 10)};
    const float rise = random.chance(0.7F) ? 0 : random.between(-1, 1.5F);
    if (random.chance(0.85F)) level.add_box({corner - Vec3{0, 1.5F, 0}, corner + Vec3{2, rise, 2}}, kWall);
    const float headroom =
        (random.chance(0.5F) ? settings.height : settings.crouched_height) + random.between(0.005F, 0.015F);
    if (random.chance(0.15F))
      level.add_box({corner + Vec3{0, headroom, 0}, corner + Vec3{2, headroom + 0.2F, 2}}, kWall);
  }
  return level;
}

}  // namespace

TEST(RandomPlay, NeverLeavesTheEyesReachOnBrokenFloorsUnderOddSettings) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const MovementSettings settings{.speed = random.between(3, 25),
                                    .acceleration = random.between(5, 200),
                                    .braking = random.between(0, 400),
                                    .air_acceleration = random.between(0, 100),
                                    .gravity = random.between(5, 60),
                                    .jump_height = random.between(0, 2),
                                    .max_slope = random.between(20, 59)};
    std::vector<Spawn> starts(20);
    for (Spawn& start : starts) start.feet = point_in({{-9, 2, -9}, {9, 6, 9}}, random);
    play_randomly(baked(seed % 2 == 0 ? broken_floor(settings, random) : random_playground(seed), false), settings,
                  starts, 8000, random);
  }
}

TEST(EyeReach, IsWithinCentimetresOfWhatCanBeDoneOnAFloorOfManySlabs) {
  Level level = floor_with();
  for (int slab = -20; slab < 20; ++slab)
    level.add_box(Box{{0, 0, -9}, {0.5F, 1, 9}}.moved({static_cast<float>(slab) / 2, 0, 0}), kWall);
  Movement movement = must(Movement::create(baked(level, false), {}));
  Character runner = must(movement.place({-5, 1, 0}));
  for (int tick = 0; tick < 30; ++tick) movement.step(runner, {.move_x = 127});
  Box reached;
  for (int future = 0; future < 96; ++future) {
    Command command{.jump = future % 3 == 1, .crouch = future % 3 == 2};
    command.set_move(Aim{static_cast<float>(future) * kPi / 48, 0}.direction());
    Character body = runner;
    for (int tick = 0; tick <= 10; ++tick, movement.step(body, command)) reached.add(body.eye());
  }
  const Box reach = movement.eye_reach(runner, 10).box();
  EXPECT_TRUE(reached.grown(0.15F).contains(reach)) << reached << " within " << reach;
}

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
