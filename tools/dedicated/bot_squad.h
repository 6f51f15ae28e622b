// Bots that play on a server over UDP, each with a socket of its own.
#pragma once

#include <future>
#include <memory>
#include <string>
#include <vector>

#include "game/bots/bot.h"
#include "sightline/udp.h"

namespace sightline::tools {

struct SquadSettings {
  Address server;
  Credentials credentials;
  std::size_t count = 1;
  std::uint64_t seed = 1;
  /// If the level is already at hand. Otherwise the first bot downloads it, and shares it with the rest.
  std::shared_ptr<const World> world;
  std::shared_ptr<game::Navigation> navigation;
};

struct SquadReport {
  /// Playing now.
  std::size_t connected = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t mispredictions = 0;
  game::Guest::Tally tally;
  /// Why the first bot that is not playing is not. Empty if all are.
  std::string problem;
};

class BotSquad {
 public:
  static constexpr double kFrameRate = 60;

  explicit BotSquad(SquadSettings settings);
  /// Tells the server.
  ~BotSquad();

  /// Runs one frame of every bot. The caller keeps time.
  void frame();

  /// Whether the bots have the level and their routes, and so have all set out.
  bool has_started() const { return settings_.navigation != nullptr; }
  /// Whether no bot is playing, or ever will.
  bool has_failed() const;
  SquadReport report() const;

 private:
  struct Member {
    std::unique_ptr<UdpSocket> socket;
    game::Guest guest;
    std::optional<game::Bot> bot;
  };

  void add_member(Seconds now);
  void learn_level();

  SquadSettings settings_;
  std::vector<Member> members_;
  std::future<std::shared_ptr<game::Navigation>> pending_navigation_;
  std::optional<Error> error_;
};

}  // namespace sightline::tools
