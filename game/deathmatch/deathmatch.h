// The sample game's rules: a rifle, health, death, respawning and score.
#pragma once

#include <optional>
#include <vector>

#include "game/deathmatch/notice.h"
#include "game/deathmatch/rifle.h"
#include "game/random.h"
#include "sightline/server.h"

namespace sightline::game {

struct DeathmatchSettings {
  static constexpr int kFullHealth = 100;

  std::vector<Spawn> spawns;
  Seconds respawn_delay{2};
  /// Nobody carries a rifle, and the level's solid fixtures stand still and hide nothing.
  bool peaceful = false;
  bool dash = false;
  std::uint64_t seed = 0;
};

class Deathmatch {
 public:
  /// The one message that a client sends.
  static constexpr std::array<std::uint8_t, 1> kResetRequest{0};

  struct Player {
    bool joined = false;
    bool held_back = false;
    int health = 0;
    int kills = 0;
    int deaths = 0;
    /// If set, where this player always starts.
    std::optional<Vec3> start;
    Tick next_spawn;
    Tick next_shot;
    RifleBounds rifle;
  };

  struct Totals {
    std::uint64_t shots = 0;
    std::uint64_t hits = 0;
    std::uint64_t kills = 0;
  };

  struct Landed {
    PlayerId shooter{};
    Hit hit;
  };

  /// The server must outlive the game.
  Deathmatch(Server& server, DeathmatchSettings settings);

  /// Call between the server's advance() and publish().
  void apply(std::span<const ServerEvent> events);
  void remove(PlayerId player) { players_[index_of(player)] = {}; }

  /// A player that is held back does not spawn.
  void hold_back(PlayerId player, bool held) { players_[index_of(player)].held_back = held; }
  void set_start(PlayerId player, Vec3 feet) { players_[index_of(player)].start = feet; }

  /// By id.
  std::span<const Player> players() const { return players_; }
  const Totals& totals() const { return totals_; }
  /// In the last tick.
  std::span<const Landed> hits() const { return hits_; }

 private:
  std::int64_t ticks(Seconds time) const;
  void still_the_scenery();
  void join(PlayerId player);
  void fire(const ServerEvent& event);
  void hurt(const Landed& landed);
  void die(PlayerId victim, PlayerId killer);
  void spawn(PlayerId player);
  void declare_rifle(PlayerId player);
  Vec3 choose_spawn();
  void tell(PlayerId player, const Notice& notice) { server_.send(player, notice.encode()); }
  void tell_all(const Notice& notice);

  Server& server_;
  DeathmatchSettings settings_;
  Random random_;
  std::vector<Player> players_;
  Totals totals_;
  std::vector<Landed> hits_;
};

}  // namespace sightline::game
