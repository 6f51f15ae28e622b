#include "game/deathmatch/deathmatch.h"

#include <cmath>

#include "game/dash.h"

namespace sightline::game {
namespace {

Notice score_of(PlayerId player, int kills) {
  return {Notice::Kind::kScore, player, static_cast<std::uint16_t>(kills)};
}

}  // namespace

Deathmatch::Deathmatch(Server& server, DeathmatchSettings settings)
    : server_(server),
      settings_(std::move(settings)),
      random_(settings_.seed),
      players_(server.settings().max_players) {
  if (settings_.peaceful) still_the_scenery();
}

void Deathmatch::still_the_scenery() {
  const std::vector<Fixture>& fixtures = server_.world().level().fixtures;
  for (std::uint32_t i = 0; i < fixtures.size(); ++i) {
    Fixture still = fixtures[i];
    if (still.kind != Fixture::Kind::kSolid) continue;
    still.motion = {};
    still.blocks = still.blocks & (Blocks::kMovement | Blocks::kShots);
    if (server_.scenery().add(still, server_.now() + 1)) server_.scenery().remove(FixtureId{i}, server_.now() + 1);
  }
}

std::int64_t Deathmatch::ticks(Seconds time) const {
  return std::llround(time.count() * server_.settings().movement.tick_rate);
}

void Deathmatch::apply(std::span<const ServerEvent> events) {
  hits_.clear();
  for (const ServerEvent& event : events) {
    if (event.kind == ServerEvent::Kind::kJoined) join(event.player);
    if (event.kind == ServerEvent::Kind::kFired) fire(event);
    const bool is_fatal =
        event.kind == ServerEvent::Kind::kFellOut ||
        (event.kind == ServerEvent::Kind::kEffect && event.effect == Effect::kCrushed) ||
        (event.kind == ServerEvent::Kind::kMessage && std::ranges::equal(event.message, kResetRequest));
    if (is_fatal && players_[index_of(event.player)].health > 0) die(event.player, event.player);
  }
  // All of a tick's shots are traced before any does harm, so that a lower id does not win a duel.
  for (const Landed& landed : hits_) hurt(landed);
  for (std::size_t i = 0; i < players_.size(); ++i) {
    const Player& player = players_[i];
    if (player.joined && !player.held_back && player.health == 0 && server_.now() >= player.next_spawn)
      spawn(player_at(i));
    if (!settings_.peaceful) declare_rifle(player_at(i));
  }
}

void Deathmatch::join(PlayerId player) {
  players_[index_of(player)].joined = true;
  if (settings_.dash) server_.permit(player, Modes{}.with(Dash::kMode));
  for (std::size_t i = 0; i < players_.size(); ++i) {
    if (players_[i].kills > 0) tell(player, score_of(player_at(i), players_[i].kills));
  }
  tell_all(score_of(player, 0));
}

void Deathmatch::fire(const ServerEvent& event) {
  Player& shooter = players_[index_of(event.player)];
  if (settings_.peaceful || event.tick < shooter.next_shot) return;
  shooter.next_shot = event.tick + ticks(Rifle::kInterval);
  ++totals_.shots;
  if (const std::optional<Hit> hit = server_.trace(event.shot, Rifle::kRange)) hits_.push_back({event.player, *hit});
}

void Deathmatch::hurt(const Landed& landed) {
  ++totals_.hits;
  tell(landed.shooter, {Notice::Kind::kHitConfirmed, landed.shooter, static_cast<std::uint16_t>(landed.hit.part)});
  const PlayerId victim = landed.hit.target;
  int& health = players_[index_of(victim)].health;
  if (health == 0) return;
  health = std::max(0, health - (landed.hit.part == BodyPart::kHead ? Rifle::kHeadDamage : Rifle::kBodyDamage));
  tell(victim, {Notice::Kind::kHealth, victim, static_cast<std::uint16_t>(health)});
  if (health == 0) die(victim, landed.shooter);
}

void Deathmatch::die(PlayerId victim, PlayerId killer) {
  server_.kill(victim);
  Player& player = players_[index_of(victim)];
  player.health = 0;
  ++player.deaths;
  player.next_spawn = server_.now() + ticks(settings_.respawn_delay);
  tell_all({Notice::Kind::kDeath, victim, static_cast<std::uint16_t>(index_of(killer))});
  if (killer == victim) return;
  ++totals_.kills;
  tell_all(score_of(killer, ++players_[index_of(killer)].kills));
}

// If the body does not fit, another place is tried on the next tick.
void Deathmatch::spawn(PlayerId player) {
  Player& state = players_[index_of(player)];
  if (!state.start && settings_.spawns.empty()) return;
  if (!server_.spawn(player, state.start ? *state.start : choose_spawn())) return;
  state.health = DeathmatchSettings::kFullHealth;
  tell(player, {Notice::Kind::kHealth, player, DeathmatchSettings::kFullHealth});
}

void Deathmatch::declare_rifle(PlayerId player) {
  const PlayerStatus* status = server_.status(player);
  if (status == nullptr || !status->character) return;
  PlayerSight sight = status->sight;
  sight.bounds =
      players_[index_of(player)].rifle.next(*status->character, status->aim, server_.settings().movement.tick_rate);
  server_.set_sight(player, sight);
}

// The loneliest of a few: away from the fighting, yet not so predictable that it tells where the others are not.
Vec3 Deathmatch::choose_spawn() {
  constexpr int kCandidates = 4;
  Vec3 best;
  float best_room = -1;
  for (int candidate = 0; candidate < kCandidates; ++candidate) {
    const Vec3 feet = settings_.spawns[random_.below(settings_.spawns.size())].feet;
    float room = Box::kFar;
    for (std::size_t i = 0; i < players_.size(); ++i) {
      const PlayerStatus* status = server_.status(player_at(i));
      if (status != nullptr && status->character) room = std::min(room, length(status->character->feet - feet));
    }
    if (room <= best_room) continue;
    best = feet;
    best_room = room;
  }
  return best;
}

void Deathmatch::tell_all(const Notice& notice) {
  for (std::size_t i = 0; i < players_.size(); ++i) {
    if (players_[i].joined) tell(player_at(i), notice);
  }
}

}  // namespace sightline::game
