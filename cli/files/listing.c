#include "files/listing.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "files/path.h"

static int by_name(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static void add(Listing *listing, const char *name) {
    size_t count = (size_t)listing->count;
    if ((count & (count - 1)) == 0)
        listing->names = must_have(reallocarray(listing->names, 2 * count + 1, sizeof name));
    listing->names[listing->count++] = format_text("%s", name);
}

/* macOS leaves a `._NAME` of attributes beside each file that it copies to another system. */
static bool is_image(const char *name) { return path_ends_with(name, ".png") && strncmp(name, "._", 2) != 0; }

Listing listing_of_images(const char *folder, const char *except) {
    Listing listing = {0};
    char *roots[] = {path_join(folder, "."), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, NULL);
    if (!walk) fail("cannot read %s: %s", folder, strerror(errno));
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
            fail("cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
        if (entry->fts_info == FTS_D && entry->fts_level > 0 && except && path_same_file(entry->fts_path, except))
            fts_set(walk, entry, FTS_SKIP);
        if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) && is_image(entry->fts_name))
            add(&listing, entry->fts_path + strlen(roots[0]) + 1);
    }
    fts_close(walk);
    free(roots[0]);
    if (listing.count) qsort(listing.names, (size_t)listing.count, sizeof(char *), by_name);
    return listing;
}
