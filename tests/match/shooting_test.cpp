#include "match/server/client_lead.h"
#include "tests/support/matches.h"

namespace sightline {
namespace {

// Strafes, and fires at a point just inside or outside the edge of the body that it draws.
class Marksman : public game::Controller {
 public:
  explicit Marksman(float from_center) : from_center_(from_center) {}

  Input decide(const Client& client, Seconds time) override {
    const Frame& frame = client.frame();
    Input input{.move = {0, 0, std::fmod(time.count(), 0.6) < 0.3 ? 1.0F : -1.0F}};
    if (frame.others.empty() || time < next_shot_) return input;
    next_shot_ = time + Seconds{0.21};
    // The edge of the outline is the corner that is furthest round, as seen from the eye.
    const Vec3 chest = frame.others[0].pose.feet + Vec3{0, 1, from_center_};
    const float depth = chest.z > frame.eye.z ? -0.3F : 0.3F;
    input.aim = Aim::along(chest + Vec3{depth, 0, 0} - frame.eye);
    input.fire = true;
    return input;
  }

 private:
  float from_center_;
  Seconds next_shot_{1};
};

game::Deathmatch::Totals duel(const tools::SimulationSettings& settings, float from_center) {
  const tools::Stage stage = must(tools::Stage::prepare({floor_with(), "tactical"}, {.roaming = false}));
  tools::ScriptedPlayer target{{15, 0, 0}};
  for (int turn = 0; turn < 60; ++turn)
    target.inputs.push_back({Seconds{turn * 0.45}, {0, 0, turn % 2 == 0 ? 1.0F : -1.0F}});
  std::vector<tools::Participant> participants = actors_for({{{}}, target}, settings);
  participants[0].controller = std::make_unique<Marksman>(from_center);
  const auto match = must(tools::Simulation::start(stage, settings, std::move(participants)));
  game::Deathmatch::Totals totals;
  // Three hits do not kill, so that no shot is fired at a body that is already dead.
  while (totals.shots < 3) {
    match->run_for(Seconds{1.0 / 60});
    totals = match->report().totals;
  }
  return totals;
}

}  // namespace

TEST(Shooting, LandsWithinTwoCentimetresOfWhatTheShooterDrew) {
  for (const double ping : {0.0, 100.0, 250.0}) {
    for (const double frame_rate : {30.0, 60.0, 240.0}) {
      for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const auto badness = static_cast<double>(seed % 2);
        const tools::SimulationSettings settings{
            .link = {Milliseconds{ping}, Milliseconds{30 * badness}, 0.05 * badness},
            .frame_rate = frame_rate,
            .seed = seed};
        SCOPED_TRACE(testing::Message() << ping << " ms, " << frame_rate << " frames a second, seed " << seed);
        EXPECT_EQ(duel(settings, 0.28F).hits, 3);
        EXPECT_EQ(duel(settings, 0.32F).hits, 0);
      }
    }
  }
}

TEST(Shooting, AClaimedMomentIsClampedToWhatTheLinkExplains) {
  ClientLead lead{TickLimits(ServerSettings{})};
  for (Tick tick{100}; tick < Tick{130}; ++tick) lead.observe({tick + 1, tick - 3, 2, true}, tick);
  const Tick now{132};
  const Moment honest{{126}, {127}, 0.5F};
  EXPECT_EQ(lead.clamp_view(honest, now, now), honest);
  EXPECT_EQ(lead.clamp_view({{100}, {101}, 0.5F}, now, now).ticks(), 122);
  EXPECT_EQ(lead.clamp_view({{140}, {141}, 0.5F}, now, now).ticks(), 131);
}

}  // namespace sightline
