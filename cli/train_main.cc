// The `zimo-train` program, which `zimo train` hands over to.

#include "cli/train_command.h"
#include "training/team.h"

int main(int argc, char** argv) {
  zimo::Team alone;
  return zimo::RunTrainProgram(argc, argv, alone);
}
