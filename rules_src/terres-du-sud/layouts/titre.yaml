# Un titre de propriété : le niveau en losanges, la construction sous une arche, et ses comptes en bas.
colours:
  parchment: "#f6ecd4"
  sand: "#e9d9b0"
  brown: "#4a2c12"
  sky: colour 14% parchment
  hairline: brown 35% parchment

front:
  fill: parchment
  colour: brown
  font_size: 10
  padding: 3.2
  boxes:
    - {outline: colour, thickness: 1.6}
    - {left: 0.9, right: 0.9, top: 0.9, bottom: 0.9, outline: colour, thickness: 0.4}
    - padding: 2.8 2.6 1.8 2.6
      gap: 1
      align: centre
      stack:
        - {text: heading, font: display, font_size: 15, line_height: 1.1, lines: 1, colour: colour}
        - {text: category, italic: yes, font_size: 8.5, line_height: 1}
        - {repeat: level, shape: diamond, width: 2.8, height: 2.8, gap: 1, fill: colour}
        - {picture: picture, height: 30%, min_height: 16%, grow: 1, left: 7, right: 7, top: 0.5, padding: 2, corners: 8,
           fill: sky, outline: hairline, colour: colour}
        - {stats: stats, font: text, strong_colour: colour, divider: hairline}
        - {table: details, font: text, font_size: 88%, stripe: sand, divider: hairline}
        - font: tables
          font_size: 5.5
          align: justify
          gap: 1
          row:
            - {text: game_title, width: auto, optional: yes}
            - {text: rule_number, width: auto}
            - {text: stamp, width: auto}

back:
  fill: parchment
  colour: colour
  padding: 3.2
  boxes:
    - {outline: colour, thickness: 1.6}
    - {when: not is_economy, left: 0.9, right: 0.9, top: 0.9, bottom: 0.9, ornament: lattice, crop: yes, opacity: 45%,
       outline: colour, thickness: 0.4}
    - {shape: diamond, top: 9, width: 46, height: 46, fill: parchment, outline: colour, thickness: 1.2}
    - {picture: picture, top: 20, width: 24, height: 24}
    - left: 5
      right: 5
      bottom: 8
      padding: 2
      fill: parchment
      outline: colour
      align: centre
      stack:
        - {text: heading, font: display, font_size: 15, lines: 1}
        - {text: game_title, italic: yes, font_size: 9}
