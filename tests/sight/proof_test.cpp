#include "sightline/sight.h"
#include "tests/support/levels.h"
#include "tools/audit/oracle.h"

namespace sightline {
namespace {

constexpr Vec3 kEye{-5, 1.65F, 0};
constexpr Box kBody = Box::standing({5, 0.01F, 0}, 0.6F, 1.8F);
constexpr Box kScreen{{0, 0, -20}, {0.2F, 10, 20}};

bool is_sent(const Level& level, const Viewer& viewer, std::vector<Box> bounds = {kBody}) {
  Sight sight = must(Sight::create(baked(level), {}));
  const std::array<Target, 1> targets{{{.id = 1, .bounds = bounds}}};
  EXPECT_FALSE(sight.update({&viewer, 1}, targets, Seconds{0.016}));
  return !sight.visible(viewer.id).empty();
}

Viewer viewer_at(Vec3 eye, float reach = 0.5F) { return {.eye = eye, .camera = Box{eye, eye}.grown(reach)}; }

Level screen_of(TestMaterial material) {
  Level level = floor_with();
  level.add_box(kScreen, material);
  return level;
}

// The guarantee leaves out hairline cracks, which these soups have where rounding opens their T-junctions. A sight line
// through one is gone when it is shifted by a few millimetres, and any other survives about half of such shifts.
bool is_in_plain_view(const tools::Oracle& oracle, Vec3 eye, const Box& body, std::uint64_t salt) {
  if (!oracle.can_see(eye, body, salt)) return false;
  Random random(salt);
  int survivors = 0;
  for (int attempt = 0; attempt < 100; ++attempt) {
    const Vec3 shift = offset_within(0.005F, random);
    survivors += oracle.can_see(eye + shift, body.moved(shift), salt) ? 1 : 0;
  }
  return survivors >= 25;
}

}  // namespace

TEST(Proof, HidesBehindAWallButNotBehindGlassOrAGrate) {
  EXPECT_FALSE(is_sent(screen_of(kWall), viewer_at(kEye)));
  EXPECT_TRUE(is_sent(screen_of(kGlass), viewer_at(kEye)));
  EXPECT_TRUE(is_sent(screen_of(kGrate), viewer_at(kEye)));
}

TEST(Proof, HidesBehindAFreeStandingWallOfAnyThicknessAngleAndOutline) {
  for (const float thickness : {0.0F, 0.01F, 0.1F, 0.3F, 1.0F}) {
    for (const float angle : {0.0F, 0.02F, 0.2F, 0.5F, kPi / 4, -0.6F}) {
      for (const bool gabled : {false, true}) {
        const Vec3 facing = Aim{angle, 0}.direction();
        const Vec3 side = cross(facing, Vec3{0, 5, 0});
        std::vector<Vec3> outline{-side, side, side + Vec3{0, 4, 0}, Vec3{0, 4, 0} - side};
        if (gabled) outline = {-side * 2, side * 2, {0, 8, 0}};
        Level level = floor_with();
        thickness > 0 ? level.add_prism(outline, facing * thickness, kWall) : level.add_polygon(outline, kWall);
        EXPECT_FALSE(is_sent(level, viewer_at(kEye))) << thickness << " m thick, at " << angle << ", gabled " << gabled;
      }
    }
  }
}

TEST(Proof, SendsThroughAFiveCentimetreSlitUntilItIsSealed) {
  const auto with_gap = [](float gap) {
    return floor_with({{{0, 0, -20}, {0.2F, 10, 0}}, {{0, 0, gap}, {0.2F, 10, 20}}});
  };
  EXPECT_TRUE(is_sent(with_gap(0.05F), viewer_at(kEye)));
  EXPECT_FALSE(is_sent(with_gap(0), viewer_at(kEye)));
}

TEST(Proof, KeepsACameraRegionOnItsOwnSideOfAWallButNotOfACurtain) {
  const Viewer close = viewer_at({-0.4F, 1.65F, 0}, 1.5F);
  EXPECT_FALSE(is_sent(screen_of(kWall), close));
  EXPECT_TRUE(is_sent(screen_of(kCurtain), close));
  EXPECT_FALSE(is_sent(screen_of(kCurtain), viewer_at(kEye)));
}

TEST(Proof, SendsATargetWhoseBoundsPokeThroughTheWall) {
  EXPECT_TRUE(is_sent(screen_of(kWall), viewer_at(kEye), {{{-0.1F, 1, 0}, {1, 1.2F, 0.2F}}}));
}

TEST(Proof, CountsEarlierBoundsOnlyAsFarBackAsTheViewerDraws) {
  const std::vector<Box> bounds{kBody, kBody, kBody.moved({-7, 0, 0})};
  Viewer viewer = viewer_at(kEye);
  viewer.trail = 1;
  EXPECT_FALSE(is_sent(screen_of(kWall), viewer, bounds));
  viewer.trail = 2;
  EXPECT_TRUE(is_sent(screen_of(kWall), viewer, bounds));
}

TEST(Proof, ResolvesEveryDoubtToVisible) {
  EXPECT_TRUE(is_sent(screen_of(kWall), viewer_at({NAN, 1, 0})));
  EXPECT_TRUE(is_sent(screen_of(kWall), viewer_at({-5000, 1, 0})));
  EXPECT_TRUE(is_sent(screen_of(kWall), viewer_at({-5, -0.5F, 0}, 0.1F)));
  EXPECT_TRUE(is_sent(screen_of(kWall), viewer_at(kEye), {kBody.moved({0, NAN, 0})}));
}

// Everyone drifts and now and then jumps or sits out, so that leases are taken, kept and broken.
TEST(Proof, NeverWithholdsWhatEmbreeSeesInRandomSoups) {
  constexpr std::uint32_t kCount = 12;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const Vec3 center = seed % 2 == 0 ? Vec3{} : Vec3{5000, -50, 5000};
    const auto world = baked(random_soup(seed, center));
    const tools::Oracle oracle(world->level());
    Sight sight = must(Sight::create(world, {}));
    std::array<Vec3, kCount> places;
    std::array<Vec3, kCount> drifts;
    std::array<Box, kCount> bodies;
    int withheld = 0;
    for (int tick = 0; tick < 400; ++tick) {
      std::vector<Viewer> viewers;
      std::vector<Target> targets;
      for (std::uint32_t id = 0; id < kCount; ++id) {
        if (tick == 0 || random.chance(0.01F)) places[id] = center + offset_within(7, random);
        if (tick == 0 || random.chance(0.05F)) drifts[id] = offset_within(0.1F, random);
        places[id] += drifts[id];
        bodies[id] = Box{places[id], places[id]}.grown(0.25F);
        if (random.chance(0.97F)) viewers.push_back({id, places[id], Box{places[id], places[id]}.grown(0.4F)});
        if (random.chance(0.97F)) targets.push_back({id, {&bodies[id], 1}, id});
      }
      ASSERT_FALSE(sight.update(viewers, targets, Seconds{0.016}));
      for (const Viewer& viewer : viewers) {
        const Vec3 camera = point_in(viewer.camera.box(), random);
        if (world->raycast(viewer.eye, camera, Blocks::kMovement)) continue;
        const auto visible = sight.visible(viewer.id);
        for (const Target& target : targets) {
          if (target.id == viewer.id || std::binary_search(visible.begin(), visible.end(), target.id)) continue;
          ++withheld;
          ASSERT_FALSE(is_in_plain_view(oracle, camera, target.bounds[0], random.bits())) << seed << ", tick " << tick;
        }
      }
    }
    EXPECT_GT(withheld, 3000);
  }
}

TEST(Sight, SendsNobodyToAViewerThatItHasNoAnswerFor) {
  Sight sight = must(Sight::create(baked(floor_with()), {}));
  const std::array<Viewer, 1> viewers{viewer_at(kEye)};
  std::vector<Target> targets{{1, {&kBody, 1}}};
  sight.update(viewers, targets, Seconds{0.016});
  EXPECT_THAT(sight.visible(0), ElementsAre(1));
  EXPECT_THAT(sight.visible(5), IsEmpty());
  EXPECT_THAT(sight.visible(99999), IsEmpty());

  targets.push_back({4000, {&kBody, 1}});
  EXPECT_THAT(must(sight.update(viewers, targets, Seconds{0.016})).message, HasSubstr("max_targets"));
  EXPECT_THAT(sight.visible(0), IsEmpty());
}

TEST(Sight, TheProofNeedsCells) {
  EXPECT_THAT(error_of(Sight::create(baked(floor_with(), false), {})), HasSubstr("BakeSettings::sight"));
}

}  // namespace sightline
