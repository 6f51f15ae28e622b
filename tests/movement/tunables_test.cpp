#include "tests/support/runner.h"

namespace sightline {
namespace {

constexpr Command kJump{.jump = true};

// Hops for ten seconds, always steering at the angle to its velocity that gains the most.
float speed_after_strafing(const MovementSettings& settings) {
  Runner runner(floor_with({{{-2000, -1, -2000}, {2000, 0, 2000}}}), {}, settings);
  runner.run(kGoEast, 30);
  for (int tick = 0; tick < 600; ++tick) {
    const float speed = length(flat(runner.body.velocity));
    const float angle = std::acos(std::min(1.0F, (settings.speed - settings.air_acceleration / 60) / speed));
    Command command = kJump;
    command.set_move(
        Aim{Aim::along(flat(runner.body.velocity)).yaw + (tick / 40 % 2 == 0 ? angle : -angle), 0}.direction());
    runner.run(command, 1);
  }
  return length(flat(runner.body.velocity));
}

}  // namespace

TEST(Tunables, SprintsOnlyWhereThereIsASprintAndNotWhenCrouched) {
  for (const auto& [sprint_speed, crouch, speed] : {std::tuple{0.0F, false, 6}, {9.0F, false, 9}, {9.0F, true, 3}}) {
    Runner runner(floor_with(), {}, {.sprint_speed = sprint_speed});
    runner.run({.move_x = 127, .crouch = crouch, .sprint = true}, 60);
    EXPECT_NEAR(runner.body.velocity.x, speed, 1e-3);
  }
}

TEST(Tunables, AirSpeedLimitsSteeringButTakesNoSpeedAway) {
  Runner runner(floor_with(), {0, 100, 0}, {.air_speed = 2});
  runner.run(kGoEast, 60);
  EXPECT_NEAR(runner.body.velocity.x, 2, 1e-3);
  runner.movement.knock(runner.body, {18, 0, 0});
  runner.run(kGoEast, 60);
  EXPECT_NEAR(runner.body.velocity.x, 20, 0.15);
}

TEST(Tunables, StrafeJumpingGainsSpeedOnlyWhenAllowedAndUpToItsLimit) {
  EXPECT_LE(speed_after_strafing({}), 6.002);
  EXPECT_NEAR(speed_after_strafing({.strafe_speed = 15}), 15, 0.01);
}

TEST(Tunables, HoppingLosesABoostUnlessStrafeJumpingIsAllowed) {
  for (const float strafe_speed : {0.0F, 7.0F}) {
    Runner runner(floor_with({{{-900, -1, -9}, {900, 0, 9}}}), {}, {.strafe_speed = strafe_speed});
    runner.movement.knock(runner.body, {12, 0, 0});
    runner.run({.move_x = 127, .jump = true}, 360);
    EXPECT_NEAR(runner.body.velocity.x, strafe_speed > 0 ? 12 : 6, 0.01);
  }
}

TEST(Tunables, HoldingJumpGoesHigherWithThrust) {
  const auto height_holding_for = [](int ticks) {
    Runner runner(floor_with(), {}, {.jump_thrust = 10, .jump_thrust_time = 0.25F, .jump_repeats = false});
    runner.run(kJump, ticks);
    runner.run({}, 90);
    return runner.highest;
  };
  EXPECT_NEAR(height_holding_for(1), 0.95, 0.02);
  // A quarter of a second at half gravity, and then 3.5 m/s at full gravity.
  EXPECT_NEAR(height_holding_for(15), 1.1875 + 0.306, 0.02);
  EXPECT_EQ(height_holding_for(200), height_holding_for(15));
}

TEST(Tunables, AHeldJumpRepeatsOnlyIfItShouldAndNoSoonerThanTheCooldown) {
  const auto jumps_in_five_seconds = [](const MovementSettings& settings) {
    Runner runner(floor_with(), {}, settings);
    runner.run(kJump, 300);
    return runner.body.count(Effect::kJumped);
  };
  EXPECT_EQ(jumps_in_five_seconds({}), 9);
  EXPECT_EQ(jumps_in_five_seconds({.jump_cooldown = 1.5F}), 4);
  EXPECT_EQ(jumps_in_five_seconds({.jump_repeats = false}), 1);
}

TEST(Tunables, AJumpWorksForTheCoyoteTimeAfterAnEdgeAndOnlyOnce) {
  for (const int late : {0, 5, 6}) {
    Runner runner(floor_with({{{-5, 0, -5}, {1, 9, 5}}}), {0, 9, 0}, {.coyote_time = 0.1F});
    while (runner.body.grounded) runner.run(kGoEast, 1);
    runner.run(kGoEast, late);
    for (int press = 0; press < 6; ++press) runner.run({.jump = press % 2 == 0}, 1);
    EXPECT_EQ(runner.body.count(Effect::kJumped), late < 6 ? 1 : 0) << late;
  }
}

TEST(Tunables, APressJustBeforeLandingIsKept) {
  Runner faller(floor_with(), {0, 2, 0});
  faller.run({}, 60);
  for (const int early : {1, 6, 7}) {
    Runner runner(floor_with(), {0, 2, 0}, {.jump_buffer = 0.1F});
    runner.run({}, faller.ticks_in_air + 1 - early);
    runner.run(kJump, 1);
    runner.run({}, 20);
    EXPECT_EQ(runner.body.count(Effect::kJumped), early <= 6 ? 1 : 0) << early;
  }
}

TEST(Tunables, TheBodyTurnsAtItsRateTowardsTheAimOrTheMove) {
  Command command = kGoWest;
  command.set_aim({-kPi / 2, 0});
  Runner aimer(floor_with(), {}, {.turn_rate = 90});
  aimer.run(command, 30);
  EXPECT_NEAR(aimer.body.facing, -kPi / 4, 0.01);
  aimer.run(command, 60);
  EXPECT_NEAR(aimer.body.facing, -kPi / 2, 0.001);
  Runner mover(floor_with(), {}, {.faces_movement = true});
  mover.run(command, 30);
  mover.run({}, 30);
  EXPECT_NEAR(std::abs(mover.body.facing), kPi, 0.002);
}

}  // namespace sightline
