#include "tests/support/matches.h"
#include "tools/audit/trial.h"
#include "tools/openarena.h"
#include "tools/thread_pool.h"

namespace sightline {
namespace {

tools::Verdict audit(const tools::Auditor& auditor, SightMethod method, const LinkConditions& link,
                     bool peaceful = true) {
  const tools::SimulationSettings settings{.server = {.sight = {.method = method}}, .link = link, .peaceful = peaceful};
  return must(auditor.run(settings, 30, Seconds{10})).verdict;
}

}  // namespace

TEST(Audit, TheProofMissesNoFrameOnRealLevelsWhereTheRayMethodDoes) {
  const auto levels = tools::openarena_levels();
  if (levels.empty()) GTEST_SKIP() << "skipped: the OpenArena levels are not installed";
  for (const char* name : {"aggressor", "oa_dm4", "oa_minia", "ps37ctf", "sleekgrinder"}) {
    SCOPED_TRACE(name);
    const tools::Auditor auditor(must(tools::Stage::prepare(must(tools::load_level(levels.at(name))))));
    const tools::Verdict proof = audit(auditor, SightMethod::kProof, {Milliseconds{100}});
    EXPECT_EQ(proof.missed_frames, 0);
    EXPECT_GT(proof.sightings, 300);
    EXPECT_LT(proof.leak(), 0.15);
    EXPECT_GT(audit(auditor, SightMethod::kRays, {Milliseconds{100}}).late_sightings, 10);
  }
}

TEST(Audit, TheProofMissesNoFrameInCombatOnGoodLinksAndBad) {
  const tools::Auditor auditor(arena_stage());
  for (const LinkConditions& link :
       {LinkConditions{}, {Milliseconds{250}}, {Milliseconds{100}, Milliseconds{30}, 0.05}}) {
    const tools::Verdict verdict = audit(auditor, SightMethod::kProof, link, false);
    EXPECT_EQ(verdict.missed_frames, 0) << link.ping.count();
    EXPECT_GT(verdict.sightings, 500);
  }
}

TEST(Audit, CullingOffMissesNothingAndLeaksEverything) {
  const tools::Verdict verdict = audit(tools::Auditor(arena_stage()), SightMethod::kOff, {Milliseconds{100}});
  EXPECT_EQ(verdict.missed_frames, 0);
  EXPECT_EQ(verdict.leak(), 1);
}

TEST(Audit, TheOracleNoticesOneFrameTakenOutOfARecording) {
  Story story(floor_with(), {{{}}, {{10, 0, 0}}});
  story.run_for(1);
  const tools::Oracle oracle(story.stage.world->level());
  EXPECT_EQ(oracle.judge(story.recording).missed_frames, 0);
  story.recording.frames[50].drawn.clear();
  const tools::Verdict verdict = oracle.judge(story.recording);
  EXPECT_EQ(verdict.missed_frames, 1);
  EXPECT_EQ(must(verdict.first_miss).time, story.recording.frames[50].time);
}

TEST(Audit, AViewerWhoStrafesOutFromACornerSeesTheTargetOnTime) {
  for (const double ping : {0.0, 50.0, 100.0, 150.0, 250.0}) {
    const tools::Script script{{{-0.31F, 0, -2.5F}, {{Seconds{1}, {0, 0, 1}}}}, {{20, 0, 0}}};
    Story story(floor_with({{{0, 0, -20}, {1, 6, 0}}}), script, {.link = {Milliseconds{ping}, Milliseconds{20}, 0.02}});
    story.run_for(0.9);
    EXPECT_THAT(story.server().sent_to(kViewer), IsEmpty());
    story.run_for(1.5);
    const tools::Verdict verdict = tools::Oracle(story.stage.world->level()).judge(story.recording);
    EXPECT_GE(verdict.sightings, 2);
    EXPECT_EQ(verdict.missed_frames, 0) << ping;
  }
}

TEST(Simulation, TheSameSeedGivesTheSameMatchOnAnyNumberOfThreads) {
  const tools::Stage stage = arena_stage();
  const auto hash = [&](std::size_t threads, std::uint64_t seed, SightMethod method) {
    tools::ThreadPool pool(threads);
    const auto match = bot_match(stage,
                                 {.server = {.sight = {.method = method, .jobs = &pool}},
                                  .link = {Milliseconds{80}, Milliseconds{20}, 0.03},
                                  .seed = seed},
                                 20);
    match->run_for(Seconds{5});
    return match->report().state_hash;
  };
  for (const SightMethod method : {SightMethod::kProof, SightMethod::kRays}) {
    EXPECT_EQ(hash(1, 7, method), hash(4, 7, method));
    EXPECT_NE(hash(1, 7, method), hash(1, 8, method));
  }
}

}  // namespace sightline
