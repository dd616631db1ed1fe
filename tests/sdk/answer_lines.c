/* Prints the C library's decision, hint and score for each line of input.
 * Usage: answer_lines BOT_FILE */

#include <stdio.h>

#include "zimo.h"

int main(int argc, char** argv) {
  static char line[1 << 14], decision[1 << 12], hint[1 << 12], score[1 << 12];
  zimo_bot* bot;
  zimo_error error;
  if (argc != 2) return 2;
  int failed = zimo_bot_load_file(argv[1], 0, &bot, &error);
  while (!failed && fgets(line, sizeof line, stdin) != NULL) {
    failed =
        zimo_decide_json(bot, line, decision, sizeof decision, NULL, &error) ||
        zimo_hint_json(line, hint, sizeof hint, NULL, &error) ||
        zimo_score_json(line, score, sizeof score, NULL, &error);
    printf("[%s,%s,%s]\n", decision, hint, score);
  }
  fputs(error.message, stderr);
  zimo_bot_free(bot);
  return failed;
}
