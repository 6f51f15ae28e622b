#include "sightline/sight.h"
#include "tests/support/levels.h"

namespace sightline {
namespace {

// With a body 5 m tall, a stud is a metre.
class RayMethodTest : public testing::Test, public RayCaster {
 protected:
  bool blocked(Vec3 from, Vec3 to) const override {
    if (std::find(origins.begin(), origins.end(), from) == origins.end()) origins.push_back(from);
    if (std::find(ends.begin(), ends.end(), to) == ends.end()) ends.push_back(to);
    return walled;
  }

  bool update() {
    if (!sight)
      sight = must(Sight::create(baked(floor_with(), false), {.method = SightMethod::kRays, .rays = settings}));
    sight->update({&viewer, 1}, targets, Seconds{0.025});
    return !sight->visible(0).empty() && sight->visible(0)[0] == 1;
  }

  RaySettings settings{.body_height = 5, .caster = this};
  Viewer viewer{.body = Box::standing({}, 2, 5), .facing = {1, 0, 0}, .ping = Milliseconds{50}};
  Box target_body = Box::standing({20, 0, 0}, 2, 5);
  std::vector<Target> targets{{1, {&target_body, 1}}};
  bool walled = true;
  std::optional<Sight> sight;
  mutable std::vector<Vec3> origins;
  mutable std::vector<Vec3> ends;
};

}  // namespace

TEST_F(RayMethodTest, AStillViewerLooksFromItsHeadItsTorsoAndEachSide) {
  EXPECT_FALSE(update());
  EXPECT_THAT(origins, ElementsAre(Vec3{0, 4.5F, 0}, Vec3{0, 2.5F, 0}, Vec3{0, 4.5F, 2}, Vec3{0, 4.5F, -2}));
  EXPECT_THAT(ends, ElementsAre(Vec3{20, 4.5F, 0}, Vec3{20, 2.5F, 0}));
}

TEST_F(RayMethodTest, BothArePredictedByThePingATickAndTheMargin) {
  viewer.velocity = {8, 0, 0};
  targets[0].velocity = {0, 0, 16};
  update();
  EXPECT_THAT(origins, ElementsAre(Vec3{1, 4.5F, 0}, Vec3{1, 2.5F, 0}, Vec3{3, 4.5F, 0}));
  EXPECT_THAT(ends, ElementsAre(Vec3{20, 4.5F, 0}, Vec3{20, 2.5F, 0}, Vec3{20, 4.5F, 2}, Vec3{20, 2.5F, 2}));
}

TEST_F(RayMethodTest, LookaheadAndSpeedAreCapped) {
  viewer.velocity = {1000, 0, 0};
  viewer.ping = Seconds{5};
  update();
  EXPECT_EQ(origins[0], (Vec3{15, 4.5F, 0}));
}

TEST_F(RayMethodTest, HoldsATargetFor150Milliseconds) {
  walled = false;
  EXPECT_TRUE(update());
  walled = true;
  for (int tick = 0; tick < 6; ++tick) EXPECT_TRUE(update());
  EXPECT_FALSE(update());
}

TEST_F(RayMethodTest, OtherBodiesCanBlockButNotTheTwoEnds) {
  walled = false;
  settings.bodies_block = true;
  settings.hold = {};
  targets.push_back({2, {&viewer.body, 1}, 0});
  EXPECT_TRUE(update());
  const Box between = Box::standing({17, 0, 0}, 2, 5);
  targets.push_back({3, {&between, 1}});
  EXPECT_FALSE(update());
}

}  // namespace sightline
