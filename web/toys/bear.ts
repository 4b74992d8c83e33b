import { openPage } from "../shell/page";

openPage({
  name: "bear",
  title: "Rainbow Jelly Bear",
  subtitle: "One big bear. Two hundred small ones.",
  card: "Candy box",
  tools: [
    {
      name: "hand",
      label: "Hand",
      icon: "M8 13.5V6a1.5 1.5 0 0 1 3 0v5V4a1.5 1.5 0 0 1 3 0v7V5.5a1.5 1.5 0 0 1 3 0V12V8.5a1.5 1.5 0 0 1 3 0V15c0 4-2.5 6.5-6.2 6.5-2.6 0-4.2-1-5.6-3L4.5 13a1.6 1.6 0 0 1 2.5-1.9z",
      hint: "Tap to poke. Drag to squish. Hold Pour.",
      isChosen: (state) => !state.biting,
    },
    {
      name: "bite",
      label: "Bite",
      icon: "M12.5 3.5a8.75 8.75 0 1 0 8.25 9.25 2.6 2.6 0 0 1-3.6-2.5 2.7 2.7 0 0 1-3-3.3 2.5 2.5 0 0 1-1.65-3.45zM7 12.5a5 5 0 0 0 3.5 4.3",
      hint: "Tap to bite. Ears first?",
      isChosen: (state) => Boolean(state.biting),
    },
  ],
  main: {
    label: "Pour",
    key: "p",
    tap: "pour 25",
    hold: "stream on",
    letGo: "stream off",
    level: { reading: "jar", label: "Jar" },
  },
  commands: [
    { label: "Shake", key: "s", line: "shake" },
    { label: "Feed 10", key: "f", line: "feed 10" },
    { label: "Empty", key: "e", line: "empty" },
    { key: "d", line: "drop" },
  ],
  sliders: [
    { setting: "firmness", label: "Firmness", ends: ["soft", "firm"] },
    { setting: "wobble", label: "Wobble", ends: ["calm", "jiggly"] },
  ],
  pills: [
    {
      setting: "colours",
      label: "Colours",
      options: [
        {
          value: "rainbow",
          label: "Rainbow",
          swatch: ["#e71d19", "#fd6c14", "#f0d010", "#1ea101", "#1f8dd7", "#701ca9"],
        },
        {
          value: "pastel",
          label: "Pastel",
          swatch: ["#f7a8b8", "#fcc9a0", "#f8eaa0", "#b0e4b4", "#a6d4f2", "#cbb0ec"],
        },
        { value: "sour", label: "Sour", swatch: ["#7ed321", "#f5e31b", "#e0103c", "#7b2bb5"] },
      ],
    },
  ],
  switches: [{ setting: "sugar", label: "Sugar coating" }],
  counter: (state) => `Bears: ${state.smallBears} · Fed: ${state.fed}`,
  orbit: { pitch: [-14, 32], zoom: [0.6, 1.3] },
  load: { setting: "cap", reading: "smallBears", values: [200, 140, 80] },
  hook: (hands) => ({
    poke: (x, y) => hands.input("poke", ...hands.point(x, y)),
    bite: (x, y) => hands.input("bite", ...hands.point(x, y)),
    pour: (count = 25) => hands.input("pour", count),
    feed: (count = 10) => hands.input("feed", count),
    shake: () => hands.input("shake"),
    drop: () => hands.input("drop"),
    empty: () => hands.input("empty"),
  }),
});
