/* The PNG files under a folder. */
#pragma once

typedef struct {
    char **names; /* relative to the folder, in the order of strcmp; the holder frees each, and the array */
    int count;
} Listing;

/* Follows symbolic links. Leaves out the subfolder `except`, which may be NULL. */
Listing listing_of_images(const char *folder, const char *except);
