// A command and its flags. CLI11 does the parsing, behind this header because
// it is slow to compile.

#ifndef ZIMO_CLI_COMMAND_H_
#define ZIMO_CLI_COMMAND_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "cli/file_use.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}  // namespace CLI

namespace zimo {

// Binds flags to variables, whose first values are the defaults. A name without
// dashes is a positional argument.
class Flags {
 public:
  explicit Flags(CLI::App& app) : app_(&app) {}

  void Switch(const std::string& name, bool& value, const std::string& help);
  void Text(const std::string& name, std::string& value,
            const std::string& help);
  // May be repeated. A flag takes one value each time, unless `several`.
  void Texts(const std::string& name, std::vector<std::string>& values,
             const std::string& help, bool several = false);
  void Number(const std::string& name, int& value, int low, int high,
              const std::string& help);
  void Number(const std::string& name, std::int64_t& value, std::int64_t low,
              std::int64_t high, const std::string& help);
  void Number(const std::string& name, double& value, double low, double high,
              const std::string& help);

  // The flags that many commands share.
  void Rules(std::string& rules);
  void Seed(std::uint64_t& seed);
  void Threads(int& threads);
  void AnyRules(bool& any_rules);
  void Strict(bool& strict);
  void Json(bool& json);

  void Require(const std::string& name);
  // For a flag whose absence means something other than its first value.
  void HideDefault(const std::string& name);
  void Exclude(const std::string& name, const std::string& other);
  void Examples(const std::string& lines);

  // After parsing.
  bool Given(const std::string& name) const;
  // From --encoding, which every command takes. It is that of the command's
  // JSON Lines or, if it reads none, of its rules file or config.
  std::string encoding() const;

 private:
  CLI::App* app_;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void Declare(Flags& flags) = 0;
  // After parsing.
  virtual FileUse Files() const = 0;
  virtual Status Run(const Flags& flags) = 0;
};

struct CommandEntry {
  std::string_view name;
  std::string_view summary;
  std::function<std::unique_ptr<Command>()> make;
};

// Parses, runs and reports. Returns the exit status: 0 for success, 2 for bad
// input or usage, and 1 for anything else.
int RunCommandLine(std::span<const CommandEntry> commands, int argc,
                   char** argv);

}  // namespace zimo

#endif  // ZIMO_CLI_COMMAND_H_
