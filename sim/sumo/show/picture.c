#include "sumo/show/picture.h"

void picture_write(Show *show, Moment moment, FrameNeeds needs, Frame *frame) {
    const Play *play = &show->play;
    double travel = play->place - play->place_before, place = play->place_before + travel * moment.between;
    LookState look = reel_look(&show->reel, place), opened = reel_look(&show->reel, place - travel * moment.shutter);
    Staging staging = {play->spotlight, play->spot, play->excitement, (float)play->ticks * STEP_SECONDS};
    look_write(show->look, &look, &opened, &show->clay, &staging, needs, frame);
}
