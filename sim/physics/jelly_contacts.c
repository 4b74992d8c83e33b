#include "physics/jelly_contacts.h"

static const float FRICTION = 0.9f;
static const float MARGIN = 0.01f;    /* contacts are made this far out, and further by a step's travel */
static const float TOUCHING = 0.002f; /* a gap */
/* An overlap that is there already closes no faster than this, in units a second. */
static const float PUSH_OUT_SPEED = 0.8f;

static Vec3 anchors_apart(const JellyContact *contact) {
    Vec3 at = jelly_position_at(&contact->anchor);
    return contact->other.jelly ? vec3_sub(at, jelly_position_at(&contact->other)) : at;
}

static void add_contact(JellyContacts *contacts, JellyContact contact, float gap) {
    if (contacts->count == MAX_JELLY_CONTACTS) return;
    float inverse_mass = jelly_inverse_mass_at(&contact.anchor);
    if (contact.other.jelly) inverse_mass += jelly_inverse_mass_at(&contact.other);
    contact.mass = 1 / inverse_mass;
    contact.offset = gap - vec3_dot(contact.normal, anchors_apart(&contact));
    contacts->list[contacts->count++] = contact;
}

bool jelly_meet_ground(JellyContacts *contacts, const Hull *hull, const JellyGround *ground) {
    const Mesh *mesh = &hull->skin.mesh;
    float margin = MARGIN + hull->jelly->top_speed * STEP_SECONDS;
    bool touching = false;
    for (const Vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        if (vertex->position.y > ground->top + margin) continue;
        GroundSample at = ground->sample(ground->context, vertex->position);
        if (at.distance > margin + vec3_dot(at.velocity, at.normal) * STEP_SECONDS) continue;
        JellyAnchor anchor = jelly_anchor(hull->jelly, vertex->rest);
        add_contact(contacts, (JellyContact){anchor, .normal = at.normal, .ground_velocity = at.velocity}, at.distance);
        touching |= at.distance < TOUCHING;
    }
    return touching;
}

bool jelly_meet_jelly(JellyContacts *contacts, const Hull *hull, const Hull *other) {
    const Mesh *mesh = &hull->skin.mesh;
    float margin = MARGIN + (hull->jelly->top_speed + other->jelly->top_speed) * STEP_SECONDS;
    Vec3 apart =
        vec3_max(vec3_sub(hull->bounds.low, other->bounds.high), vec3_sub(other->bounds.low, hull->bounds.high));
    if (vec3_largest(apart) > margin) return false;

    bool touching = false;
    for (const Vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        JellyTouch touches[HULL_TOUCHES];
        if (!hull_touch(other, vertex->position, 0, margin, touches)) continue;
        if (vec3_dot(vertex->normal, touches[0].normal) > 0) continue; /* pushing would drive them further through */
        JellyAnchor anchor = jelly_anchor(hull->jelly, vertex->rest);
        add_contact(contacts, (JellyContact){anchor, touches[0].anchor, .normal = touches[0].normal},
                    touches[0].separation);
        touching |= touches[0].separation < TOUCHING;
    }
    return touching;
}

static void solve_contact(JellyContact *contact) {
    contact->offset -= vec3_dot(contact->normal, contact->ground_velocity) * SUBSTEP_SECONDS;
    float gap = contact->offset + vec3_dot(contact->normal, anchors_apart(contact));
    if (gap >= 0) return;

    Vec3 under = contact->other.jelly ? jelly_velocity_at(&contact->other) : contact->ground_velocity;
    Vec3 velocity = vec3_sub(jelly_velocity_at(&contact->anchor), under);
    float leaving = vec3_dot(velocity, contact->normal);
    float push = min_f(-gap / SUBSTEP_SECONDS, PUSH_OUT_SPEED - leaving);
    if (push <= 0) return;
    Vec3 slide = vec3_mad(velocity, contact->normal, -leaving);
    float grip = min_f(FRICTION * push / max_f(vec3_length(slide), 1e-9f), 1);
    Vec3 impulse = vec3_scale(vec3_mad(vec3_scale(contact->normal, push), slide, -grip), contact->mass);
    jelly_correct(&contact->anchor, impulse);
    if (contact->other.jelly) jelly_correct(&contact->other, vec3_neg(impulse));
}

void jelly_solve_contacts(JellyContacts *contacts) {
    for (int i = 0; i < contacts->count; i++) solve_contact(&contacts->list[i]);
}
