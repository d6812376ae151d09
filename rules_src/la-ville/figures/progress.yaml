# For the report: how near each assault came to taking the town.
width: 180
text_size: 12
shapes:
  - {bar: =sectors, each: journal, where: =played and in_town, label: "Bataille {{ number }}", colour: red}
  - {bar: =sectors_to_win, label: Pour prendre la ville, colour: grey, pattern: stripes}
