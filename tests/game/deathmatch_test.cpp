#include "tests/support/matches.h"

namespace sightline {
namespace {

tools::Script firing_at(Vec3 point) {
  return {{{}, {{.from = Seconds{1}, .aim = point, .fire = true}, {Seconds{2}}}}, {{20, 0, 0}}};
}

}  // namespace

TEST(Deathmatch, FourBodyShotsKillScoreAndLeadToARespawn) {
  Story story(floor_with(), firing_at({20, 1, 0}));
  story.run_for(1.25);
  EXPECT_EQ(story.simulation->guest(kTarget).health(), 50);
  story.run_for(1);
  EXPECT_EQ(story.recording.hits.size(), 4);
  EXPECT_FALSE(story.client(kTarget).frame().character);
  EXPECT_THAT(story.simulation->guest(kTarget).scores(), ElementsAre(1, 0));
  EXPECT_EQ(story.simulation->guest(kViewer).tally().kills, 1);
  story.run_for(2);
  EXPECT_EQ(story.client(kTarget).frame().life, 2);
  EXPECT_EQ(story.simulation->guest(kTarget).health(), 100);
  EXPECT_EQ(story.simulation->report().totals.shots, 10);
}

TEST(Deathmatch, AHeldTriggerFiresAtTheSameRateAtAnyFrameRate) {
  for (const double frame_rate : {15, 20, 45, 60, 144}) {
    Story story(floor_with(), {{{}, {{.from = Seconds{1}, .fire = true}, {Seconds{10.95}}}}},
                {.frame_rate = frame_rate});
    story.run_for(12);
    EXPECT_NEAR(story.simulation->report().totals.shots, 100, 1) << frame_rate;
  }
}

TEST(Deathmatch, ATapAtTimeZeroThatIsShorterThanAFrameHits) {
  const tools::Script script{{{}, {{.aim = Vec3{20, 1, 0}, .fire = true}, {Seconds{0.0001}}}}, {{20, 0, 0}}};
  for (const double ping : {0, 100, 250}) {
    Story story(floor_with(), script, at_ping(ping));
    story.run_for(1);
    EXPECT_EQ(story.recording.hits.size(), 1) << ping;
  }
}

TEST(Deathmatch, TwoHeadShotsKill) {
  Story story(floor_with(), firing_at({20, 1.6F, 0}));
  story.run_for(2.5);
  ASSERT_EQ(story.recording.hits.size(), 2);
  EXPECT_EQ(story.recording.hits[0].hit.part, BodyPart::kHead);
}

TEST(Deathmatch, AWallStopsShotsAndPeaceStopsFiring) {
  Story walled(floor_with({{{10, 0, -2}, {10.1F, 3, 2}}}), firing_at({20, 1, 0}));
  walled.run_for(2.5);
  EXPECT_GT(walled.simulation->report().totals.shots, 0);
  EXPECT_THAT(walled.recording.hits, IsEmpty());
  Story peaceful(floor_with(), firing_at({20, 1, 0}), {.peaceful = true});
  peaceful.run_for(2.5);
  EXPECT_EQ(peaceful.simulation->report().totals.shots, 0);
}

TEST(Deathmatch, FallingOffTheLevelIsADeathButNobodysKill) {
  Story story(floor_with(), {{{39, 0, 0}, {{Seconds{0}, {1, 0, 0}}, {Seconds{1}}}}});
  story.run_for(6);
  EXPECT_EQ(story.simulation->guest(kViewer).tally().deaths, 1);
  EXPECT_EQ(story.simulation->report().totals.kills, 0);
  EXPECT_EQ(story.feet(kViewer).x, 39);
}

}  // namespace sightline
