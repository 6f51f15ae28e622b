#include "tools/simulator/props.h"

#include "game/dash.h"
#include "tools/simulator/furnishing.h"

namespace sightline::tools {
namespace {

constexpr std::size_t kSmokes = 3;
constexpr float kSmokeRadius = 4.5F;
// Ages, in seconds.
constexpr float kSmokeGrown = 1;
constexpr float kSmokeThins = 7;
constexpr float kSmokeGone = 9;

Modes modes_for(PlayerId player) {
  const Modes modes = Modes{}.with(game::Dash::kMode);
  return index_of(player) % 10 == 1 ? modes.with(Mode::kFly) : modes;
}

}  // namespace

Props::Props(const Stage& stage, std::uint64_t seed, Server& server, bool with_smoke)
    : random_(seed, ~std::uint64_t{1}), smokes_(with_smoke ? kSmokes : 0) {
  for (std::size_t i = 0; i < kSmokes; ++i) smoke_ages_.push_back(-kSmokeGone * static_cast<float>(i) / kSmokes);
  furnish(stage, random_, server.scenery(), server.now() + 1);
  for (std::size_t i = 0; i < server.settings().max_players; ++i) server.permit(player_at(i), modes_for(player_at(i)));
}

void Props::update(Server& server) {
  std::vector<PlayerId> living;
  for (std::size_t i = 0; i < server.settings().max_players; ++i) {
    const PlayerStatus* status = server.status(player_at(i));
    if (status != nullptr && status->character) living.push_back(player_at(i));
  }
  if (living.empty()) return;
  if (++ticks_ % server.settings().movement.tick_rate == 0) meddle(server, living);
  move_smoke(server, living);
  server.set_smokes(smokes_);
}

// Once a second, and with no notice.
void Props::meddle(Server& server, const std::vector<PlayerId>& living) {
  const auto anyone = [&] { return living[random_.below(living.size())]; };
  const float yaw = random_.between(-kPi, kPi);
  const Vec3 heading = Aim{yaw, 0}.direction();
  server.knock(anyone(), heading * 6 + Vec3{0, 4, 0});

  const Fixture wall{.box = {{-0.1F, 0, -1.5F}, {0.1F, 2.5F, 1.5F}},
                     .position = server.status(anyone())->character->feet + heading,
                     .yaw = yaw};
  if (const Result<FixtureId> id = server.scenery().add(wall, server.now() + 1))
    server.scenery().remove(*id, server.now() + server.settings().movement.tick_rate * 3 / 2);

  if (spectator_) server.permit(*spectator_, modes_for(*spectator_));
  spectator_ = spectator_ ? std::nullopt : std::optional(anyone());
  if (spectator_) server.permit(*spectator_, Modes{}.with(Mode::kSpectate));
}

void Props::move_smoke(const Server& server, const std::vector<PlayerId>& living) {
  const float dt = 1 / static_cast<float>(server.settings().movement.tick_rate);
  for (std::size_t i = 0; i < smokes_.size(); ++i) {
    float& age = smoke_ages_[i];
    Smoke& smoke = smokes_[i];
    if (age <= 0) smoke.center = server.status(living[random_.below(living.size())])->character->eye();
    age = age < kSmokeGone ? age + dt : 0;
    smoke.radius = kSmokeRadius * std::clamp(age / kSmokeGrown, 0.0F, 1.0F);
    smoke.visibility =
        Smoke{}.visibility + 2 * kSmokeRadius * std::max(0.0F, (age - kSmokeThins) / (kSmokeGone - kSmokeThins));
  }
}

}  // namespace sightline::tools
