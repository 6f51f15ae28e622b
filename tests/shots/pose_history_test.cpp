#include "sightline/shots.h"
#include "tests/support/levels.h"

namespace sightline {
namespace {

constexpr PlayerId kShooter = player_at(0);
constexpr PlayerId kTarget = player_at(1);

// The target runs along +Z at 10 m, a metre a tick.
class PoseHistoryTest : public testing::Test {
 protected:
  PoseHistoryTest() {
    for (int tick = 0; tick <= 10; ++tick) {
      history.record({tick}, kShooter, {{}, 1.8F});
      history.record({tick}, kTarget, {{10, 0, static_cast<float>(tick)}, 1.8F});
    }
  }

  std::optional<Hit> shoot(float y, float z, Moment view) const {
    return history.trace(*baked(level, false), {kShooter, {0, y, z}, {1, 0, 0}, view}, 100);
  }

  Level level = floor_with();
  PoseHistory history{3, 8, Hitboxes{}};
};

constexpr Moment kBetween{{5}, {6}, 0.25F};

}  // namespace

TEST_F(PoseHistoryTest, HitsTwoCentimetresInsideEachDrawnEdgeAndMissesOutside) {
  for (const float side : {-1.0F, 1.0F}) {
    EXPECT_TRUE(shoot(1, 5.25F + side * 0.28F, kBetween));
    EXPECT_FALSE(shoot(1, 5.25F + side * 0.32F, kBetween));
  }
}

TEST_F(PoseHistoryTest, TellsTheHeadFromTheBody) {
  EXPECT_EQ(must(shoot(1.6F, 5.25F, kBetween)).part, BodyPart::kHead);
  const Hit hit = must(shoot(1.4F, 5.25F, kBetween));
  EXPECT_EQ(hit.part, BodyPart::kBody);
  EXPECT_EQ(hit.target, kTarget);
  EXPECT_NEAR(hit.distance, 9.7, 1e-4);
}

TEST_F(PoseHistoryTest, WallsAndGlassStopAShotAndAGrateDoesNot) {
  for (const TestMaterial material : {kWall, kGlass, kGrate}) {
    level = floor_with({{{12, 0, 0}, {13, 3, 10}}});
    level.add_box({{5, 0, 0}, {5.1F, 3, 10}}, material);
    EXPECT_EQ(shoot(1, 5.25F, kBetween).has_value(), material == kGrate);
  }
}

TEST_F(PoseHistoryTest, HitsTheNearestAndNeverTheShooter) {
  history.record({5}, player_at(2), {{4, 0, 5}, 1.8F});
  EXPECT_EQ(must(shoot(1, 5, {{5}, {5}})).target, player_at(2));
  EXPECT_FALSE(shoot(1, 0, kBetween));
}

TEST_F(PoseHistoryTest, AShotAtAnEarlierLifeHarmsNobody) {
  history.record({11}, kTarget, {.feet = {10, 0, 5.25F}, .height = 1.8F, .life = 1});
  EXPECT_FALSE(shoot(1, 5.25F, kBetween));
  EXPECT_EQ(must(history.pose_at(kTarget, {{10}, {11}, 0.5F})).feet.z, 10);
  EXPECT_TRUE(shoot(1, 5.25F, {{11}, {11}}));
  history.retire(kTarget);
  EXPECT_FALSE(shoot(1, 5.25F, {{11}, {11}}));
}

TEST_F(PoseHistoryTest, ForgetsWhatIsOlderThanItsLength) {
  EXPECT_TRUE(history.pose_at(kTarget, {{2}, {2}}));
  EXPECT_FALSE(history.pose_at(kTarget, {{1}, {1}}));
}

TEST(Pose, TurnsTheShortWayRound) {
  EXPECT_NEAR(std::abs(blend({.aim = {3, 0}}, {.aim = {-3, 0}}, 0.5F).aim.yaw), kPi, 1e-5);
}

}  // namespace sightline
