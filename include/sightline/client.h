// A player's end of a match: it predicts its own body and interpolates the others. It does no I/O and reads no clock.
//
// Call receive() for each payload as it arrives. Once a frame, call update(), send what it returns, and draw frame().
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sightline/movement.h"
#include "sightline/payload.h"
#include "sightline/shots.h"

namespace sightline {

/// What the player is doing, having seen the last frame.
struct Input {
  /// A world direction. Its horizontal part counts, and length 1 is full speed.
  Vec3 move;
  Aim aim;
  bool jump = false;
  bool crouch = false;
  bool fire = false;
};

struct DrawnPlayer {
  PlayerId player{};
  Pose pose;
};

struct Frame {
  /// The player's own body, as predicted. Nothing while dead.
  std::optional<Character> character;
  std::uint32_t life = 0;
  /// Where to put the camera.
  Vec3 eye;
  /// The server time at which the others are drawn.
  Moment view;
  std::vector<DrawnPlayer> others;
};

struct ClientStats {
  std::uint64_t snapshots = 0;
  /// How often the server's state differed from the one predicted for the same command.
  std::uint64_t mispredictions = 0;
  Seconds ping{0};
  /// How far the newest command is ahead of the one that the server needs, when it arrives.
  int command_queue = 0;
};

class Client {
 public:
  enum class Stage : std::uint8_t { kGreeting, kDownloading, kSynchronizing, kPlaying, kFailed };

  /// `known` is a level that the client already has. If the server's is another, it is downloaded.
  explicit Client(std::shared_ptr<const World> known = nullptr);
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  ~Client();

  /// Takes untrusted bytes. `now` is on any steady clock, the same one as for update().
  void receive(Bytes payload, Seconds now);

  /// Makes the commands that are due and the next frame. The payloads are valid until it is next called.
  std::span<const Payload> update(const Input& input, Seconds now);

  const Frame& frame() const;

  /// Sends a reliable, ordered message. Returns false if it is too long, or a megabyte is still waiting.
  bool send(Bytes message);
  /// The reliable messages that the last update() brought.
  std::span<const std::vector<std::uint8_t>> messages() const;

  Stage stage() const;
  /// Why the stage is kFailed.
  const Error& failure() const;
  const ClientStats& stats() const;

  /// These three are known from kSynchronizing on.
  PlayerId id() const;
  const MovementSettings& movement() const;
  const std::shared_ptr<const World>& world() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sightline
