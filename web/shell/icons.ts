export const ICONS = {
  pause: "M9 5.5v13M15 5.5v13",
  cinema: "M4 9V6a1 1 0 0 1 1-1h4M15 5h4a1 1 0 0 1 1 1v3M20 15v3a1 1 0 0 1-1 1h-4M9 19H5a1 1 0 0 1-1-1v-3",
  mute: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  more: "M6 14.5l6-6 6 6",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  photo: "M4 8h3.5L9 5.5h6L16.5 8H20v10.5H4zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  open: "M4 18.5V6h5.5l2 2.5H20v10z",
  reset: "M5.5 9.5a7 7 0 1 1-.3 4.3M5 4.5v5h5",
};
